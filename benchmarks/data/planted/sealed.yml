# Model-written and model-labelled, and sealed before the checks were tuned. Never tune on these.
# LitBank (CC BY 4.0) is by David Bamman, Olivia Lewke and Anya Mansoor.
- litbank: "5230"
  first: [0, 9]
  second: [23, 25]
  fine: By April the snow was long gone, and the stranger went about Iping in mild sunshine.
  plants:
    - kind: time
      against: [0]
      wrong: It was November when the stranger first set foot in the inn.
      right: It was February when the stranger first set foot in the inn.
    - kind: possession
      against: [0]
      wrong: The stranger's portmanteau, a big brown affair, still lay where he had dropped it.
      right: The stranger's portmanteau, a small black affair, still lay where he had dropped it.
    - kind: name
      against: [2]
      wrong: Mrs. Hall meant her guest to have no complaint of his lodging at the Red Lion.
      right: Mrs. Hall meant her guest to have no complaint of his lodging at the Coach and Horses.
    - kind: material
      against: [1]
      wrong: Water ran from the straw hat in which the stranger had arrived.
      right: Water ran from the felt hat in which the stranger had arrived.
    - kind: number
      against: [6]
      wrong: Mrs. Hall felt in her apron for the five sovereigns he had put down on coming in.
      right: Mrs. Hall felt in her apron for the two sovereigns he had put down on coming in.
    - kind: history
      against: [0]
      wrong: The stranger had ridden all the way from the station in a cab, and was hungry.
      right: The stranger had tramped all the way from the station on foot, and was hungry.
- litbank: "2095"
  first: [12, 21]
  second: [33, 35]
  fine: In old age Agnes's hair turned quite white, and she wore it short.
  plants:
    - kind: looks
      against: [14]
      wrong: Agnes followed the young couple with her brown eyes.
      right: Agnes followed the young couple with her blue eyes.
    - kind: age
      against: [13]
      wrong: At sixty, Agnes had seen enough of the world to be cautious.
      right: At thirty-nine, Agnes had seen enough of the world to be cautious.
    - kind: kinship
      against: [17]
      wrong: Marion sat up late to hear what her cousin Isabella had to tell.
      right: Marion sat up late to hear what her sister Isabella had to tell.
    - kind: work
      against: [16]
      wrong: Agnes rose early, for the baking by which she earned her living would not wait.
      right: Agnes rose early, for the washing by which she earned her living would not wait.
    - kind: place
      against: [12, 16]
      wrong: The news was soon all over Charleston, where Agnes had her home and her customers.
      right: The news was soon all over Richmond, where Agnes had her home and her customers.
    - kind: number
      against: [15, 17]
      wrong: Agnes had five daughters to provide for, and thought of little else.
      right: Agnes had two daughters to provide for, and thought of little else.
- repository: JordanMagnuson/Ishmael
  commit: eb8331f9192cfc5a1cd2a64179719ec36074df94
  story: src/ch1_thursday.twee
  passages:
    - A little bit of bread, and a little bit of rice
    - the roof
    - orange
    - I just stood there as the sun went down
    - Think about Joseph
    - been different
  first: [1, 13]
  second: [13, 16]
  fine: That night I dreamed that Jubran was an old man with a long white beard.
  plants:
    - kind: age
      against: [1]
      wrong: Jubran talked awfully big for somebody who was twelve.
      right: Jubran talked awfully big for somebody who was seventeen.
    - kind: material
      against: [3]
      wrong: A pigeon landed on our plywood roof and strutted around.
      right: A pigeon landed on a neighbor's plywood roof and strutted around.
    - kind: place
      against: [4]
      wrong: I wondered if Aleena was having supper too, in her home way over on the far side of the compound.
      right: I wondered if Aleena was having supper too, in her home just over on the other side of the alley.
    - kind: habit
      against: [10]
      wrong: Noor, who was never one to complain, went off to bed.
      right: Noor, who was always one to complain, went off to bed.
    - kind: origin
      against: [5]
      wrong: Our people came from Red Cedar Hills, and nobody let us kids forget it.
      right: Our people came from Old Pine Nut Valley, and nobody let us kids forget it.
    - kind: existence
      against: [10]
      wrong: I had no sisters, so I told Samuel what I'd been thinking.
      right: I had no secrets, so I told Samuel what I'd been thinking.
- repository: Hydrohaven/Who-Stole-My-Heart-
  commit: 7d8594d3b9a5cfe9e09f9241aff09538ae92d694
  story: source/main.twee
  passages: [PlayerIntro, RamClass1Start, RamClass1P1, RolexLunchStart, RolexLunchP1P2]
  first: [0, 36]
  second: [36, 41]
  fine: “I got a 95 on the test,” Lina fibs to her mom that night.
  plants:
    - kind: name
      against: [0]
      wrong: Lina writes her full name, Lina Park, at the top of her worksheet.
      right: Lina writes her full name, Lina Nguyen, at the top of her worksheet.
    - kind: number
      against: [19]
      wrong: The 75 on this morning's test is still bugging Lina.
      right: The 40 on this morning's test is still bugging Lina.
    - kind: history
      against: [13]
      wrong: You and Ram first met last month, and he already has his own nickname for you.
      right: You and Ram first met as little kids, and he has his own nickname for you.
    - kind: origin
      against: [27]
      wrong: Rolex, born and raised right here in town, takes his time in the hallway.
      right: Rolex, born and raised abroad, takes his time in the hallway.
    - kind: work
      against: [12]
      wrong: Ram hurries past with a stack of forms, busy as ever in his job as class treasurer.
      right: Ram hurries past with a stack of forms, busy as ever in his job as class president.
    - kind: ability
      against: [12]
      wrong: Ram, who has never learned to play soccer, waves from the stairs.
      right: Ram, who has never learned to play chess, waves from the stairs.
