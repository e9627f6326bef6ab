# Second chapters for the openings of four novels in LitBank (CC BY 4.0; David Bamman, Olivia Lewke and Anya
# Mansoor), model-written and model-labelled before any check was run on them. Never tune on them.
# Each is told in the order given. A `wrong` sentence contradicts the opening, and a `fine` one does not.
- excerpt: "599"
  sentences: 16
  chapter:
    - fine: Miss Pinkerton had kept her academy for thirty years.
    - wrong: Miss Jemima was Miss Pinkerton's niece.
    - wrong: The coachman was a thin man, and his waistcoat was green.
    - fine: Sambo carried the trunks down to the coach.
    - wrong: Miss Birch had died of a fall from her horse.
    - fine: Miss Jemima was a kindly woman, and wept at every parting.
    - wrong: Miss Pinkerton's academy was a low wooden house.
    - fine: Mrs. Chapone had written to Miss Pinkerton again that spring.
    - wrong: Miss Pinkerton had never known Doctor Johnson.
    - fine: Amelia was seventeen years old.
    - wrong: Miss Sedley's account came to twelve pounds in all.
    - fine: By noon the sun had gone in, and it had begun to rain.
- excerpt: "768"
  sentences: 21
  chapter:
    - fine: Mr. Heathcliff was a man of few words.
    - wrong: Mr. Heathcliff had pale blue eyes.
    - fine: Joseph led the horse away to the stable.
    - wrong: Joseph was a lad of nineteen.
    - wrong: Thrushcross Grange had never belonged to Mr. Heathcliff.
    - fine: Wuthering Heights stood high on the moor.
    - wrong: Mr. Lockwood was Mr. Heathcliff's landlord.
    - fine: Joseph had served in that house for many years.
    - wrong: I had come the whole way on foot, having no horse.
    - fine: Mr. Heathcliff's hair was as black as his eyes.
    - wrong: Mr. Heathcliff's dwelling was called Penistone Hall.
    - fine: Later in the evening Mr. Heathcliff grew almost talkative.
- excerpt: "829"
  sentences: 17
  chapter:
    - wrong: I was my father's only son.
    - fine: Mr. Bates had been well known among the surgeons of London.
    - wrong: Mary Burton was the daughter of Abraham Pannel.
    - fine: My wife bore me a son and a daughter.
    - wrong: Mr. Edmund Burton had been a butcher all his life.
    - fine: Mary Burton had an elder sister.
    - wrong: My father's estate lay in Cornwall.
    - fine: Captain Pannel had since left the Swallow for a larger ship.
    - wrong: I had never set foot in Leyden.
    - fine: We afterwards removed from the Old Jewry to Wapping.
    - wrong: Mr. Bates, who was alive and well, dined with us on my return.
    - fine: My uncle John had been generous to me.
- excerpt: "2814"
  sentences: 29
  chapter:
    - fine: Father Flynn had been ill for a long time.
    - wrong: Father Flynn had never had a stroke.
    - wrong: Old Cotter did not smoke, and had never owned a pipe.
    - fine: My aunt cleared away the supper things.
    - wrong: Father Flynn had never taught me anything.
    - fine: Old Cotter had worked at the distillery for years.
    - wrong: Mr Cotter was a young man of twenty-two.
    - fine: My uncle was not a man for books.
    - wrong: I had neither aunt nor uncle in the world.
    - fine: By the morning the window was dark.
    - wrong: Father Flynn and I had never met.
    - fine: Father Flynn had two sisters.
