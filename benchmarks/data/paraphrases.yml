# Model-written and model-labelled statements about two LitBank excerpts (CC BY 4.0; David Bamman, Olivia Lewke
# and Anya Mansoor) that nothing was tuned on. The true ones avoid the story's wording, and the untrue ones use it.
- excerpt: "160"
  sentences: 27
  "true":
    - Madame Lebrun owns the two birds.
    - The parrot knows some Spanish.
    - The parrot's feathers are yellow and green.
    - Mr. Pontellier needs spectacles.
    - Mr. Pontellier is 40 years old.
    - Mr. Pontellier is a slim man.
    - Mr. Pontellier keeps his beard short and tidy.
    - Mr. Pontellier left New Orleans yesterday.
    - Mr. Pontellier is staying in one of the cottages.
    - Small bridges link the Lebrun cottages.
    - Newspapers arrive late on Grand Isle.
    - The Farival girls are twin sisters.
    - The Farival twins can play the piano.
    - Madame Lebrun only ever wears white.
    - Madame Lebrun is good-looking.
    - Madame Lebrun has servants.
    - Mr. Pontellier is brown-haired.
  untrue:
    - The parrot is the property of Mr. Pontellier.
    - Madame Lebrun wore eye-glasses.
    - The mocking-bird could speak a little Spanish.
    - Mr. Pontellier's cottage was the last from the main building.
    - Madame Lebrun was playing a duet upon the piano.
    - The Sunday papers had reached Grand Isle.
    - Mr. Pontellier is Madame Lebrun's husband.
    - The Farival twins are Madame Lebrun's daughters.
- excerpt: "5230"
  sentences: 15
  "true":
    - The stranger arrives in a February snowstorm.
    - The stranger came on foot from the station at Bramblehurst.
    - The stranger's luggage is a small black case.
    - Almost all of the stranger's face is hidden.
    - The stranger rents a room at the Coach and Horses.
    - The stranger pays two sovereigns.
    - The Coach and Horses is an inn in Iping.
    - Mrs. Hall runs the inn.
    - Millie works for Mrs. Hall.
    - Iping seldom has visitors in winter.
    - Mrs. Hall cooks the stranger's food herself.
    - The stranger refuses to take off his hat and coat.
    - The stranger does not argue about the price.
  untrue:
    - Mrs. Hall is Millie's maid.
    - The stranger lit the fire.
    - Mrs. Hall came from Bramblehurst railway station.
    - The stranger was a haggler.
    - Mrs. Hall gave the stranger a couple of sovereigns.
    - Millie carried the cloth, plates and glasses into the parlour.
    - The stranger came with the first snowfall of the year.
