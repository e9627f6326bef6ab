# The spellings of the tuning novels' people, for fitting. Model-labelled, as the novels' own labels leave most out.
# Semicolons part people. A full name also stands for itself with a title. A spelling may be listed for two people.
APassageToIndia: >-
  Aziz, Dr Aziz, Doctor Aziz; Adela, Adela Quested, Miss Quested, Madamsell Adela, Quested; Cyril, Cyril Fielding,
  Fielding, Mr Fielding; Mrs Fielding, Stella; Ronny, Ronny Heaslop, Heaslop, Mr Heaslop; Mrs Moore, Moore; Ralph,
  Ralph Moore, Mr Moore, Moore; Miss Moore, Stella; Mr Quested; Hamidullah, Mr Hamidullah; Hamidullah Begum; Mahmoud
  Ali, Pleader Mahmoud Ali, Vakil Mahmoud Ali; Panna Lal, Dr Lal; Narayan Godbole, Professor Godbole, Godbole; Major
  Callendar, Callendar, Major, Civil Surgeon; Mrs Callendar; Mr Turton, Turton, Collector, Burra Sahib; Mrs Turton,
  Mary; Mr McBryde, McBryde, Superintendent, Superintendent of Police; Mrs McBryde; Mr Das, Das; Mrs Das; Miss Derek,
  Nancy; Mrs Lesley; Lesley, Mr Lesley; Mr Bhattacharya, Bhattacharya; Mrs Bhattacharya; Marathas; Pleaders
AlicesAdventuresInWonderland: >-
  Alice, Miss Alice; Elsie; Father William; William; Bill, Lizard; Mock Turtle, Turtle; White Rabbit, Rabbit; March
  Hare; Cheshire Cat, Cat, Cheshire Puss; Queen, Queen of Hearts; King, King of Hearts; Knave, Knave of Hearts; Mary
  Ann; Gryphon
AnneOfGreenGables: >-
  Anne, Anne Shirley, Ann Shirley, Miss Anne, Miss Shirley, Ann; Marilla, Marilla Cuthbert, Miss Cuthbert, Aunt
  Marilla; Matthew, Matthew Cuthbert, Mr Cuthbert, Cuthbert; Rachel, Rachel Lynde, Mrs Rachel, Mrs Lynde, Lynde;
  Thomas Lynde, Thomas; Mrs Thomas; Mr Thomas; Diana, Diana Barry, Di; Mrs Barry; Mr Barry; Josephine Barry, Miss
  Barry, Aunt Josephine; Gilbert, Gilbert Blythe, Gil; Mr Blythe, John Blythe; Mr Allan; Mrs Allan; Jane, Jane
  Andrews; Prissy, Prissy Andrews; Billy, Billy Andrews; Mr Andrews, Harmon Andrews; Mrs Andrews; Ruby, Ruby Gillis;
  Josie, Josie Pye; Gertie, Gertie Pye; Charlie, Charlie Sloane; Carrie Sloane; Mrs Sloane; Mr Phillips, Teddy
  Phillips; Miss Stacy, Muriel Stacy; Mr Bell, Superintendent Bell; Mrs Bell; Julia Bell, Julia; Walter Shirley,
  Walter; Bertha Shirley, Bertha; Nancy; Martin; Minnie May, Minnie May Barry; Priscilla, Priscilla Grant; Stella,
  Stella Maynard; Jerry, Jerry Buote; Mrs Hammond; Mr Hammond; Moody Spurgeon, Moody Spurgeon MacPherson
DaisyMiller: >-
  Daisy, Daisy Miller, Miss Miller, Miss Daisy, Annie Miller, Annie P Miller; Randolph, Randolph Miller, Randolph C
  Miller, Master Randolph, Mr Randolph; Mrs Miller; Mr Miller, Ezra B Miller; Winterbourne, Mr Winterbourne,
  Frederick; Giovanelli, Mr Giovanelli; Mrs Walker; Mrs Costello
Emma: >-
  Emma, Emma Woodhouse, Miss Woodhouse, Miss Emma, Aunt Emma; Mr Woodhouse; Mr Knightley, Knightley, George, George
  Knightley, Uncle Knightley; John Knightley, John; Mrs John Knightley, Mrs Knightley, Isabella; Bella; Harriet,
  Harriet Smith, Miss Smith; Jane, Jane Fairfax, Miss Fairfax, Fairfax; Frank, Frank Churchill, F C Weston Churchill;
  Mr Churchill; Mrs Churchill; Miss Churchill; Mr Weston, Weston, Captain Weston; Mrs Weston, Miss Taylor, Anne; Anna
  Weston; Mr Elton, Elton, Philip Elton, Mr E; Mrs Elton, Miss Hawkins, Augusta, Augusta Hawkins; Miss Bates, Hetty;
  Mrs Bates; Jane Bates; Robert Martin, Mr Martin, Robert, Martin; Mrs Martin; Elizabeth Martin, Elizabeth, Miss
  Martin; Colonel Campbell, Colonel; Mrs Campbell; Miss Campbell, Mrs Dixon; Mr Dixon; Mr Perry, Perry; Mrs Perry; Mr
  Cole, Cole; Mrs Cole; Mrs Bragge; Mrs Ford; George Otway, Mr George; Mr Otway; Mrs Otway; Anne Cox; William Larkins,
  William; John Abdy; John Saunders; Mrs Goddard; Mr Suckling; Mrs Suckling, Selina
HardTimes: >-
  Mr Gradgrind, Gradgrind, Thomas Gradgrind, Tom Gradgrind, Thomas Gradgrind Esquire, Thomas; Tom, Thomas, Mr Tom, Mr
  Thomas; Mrs Gradgrind; Louisa, Loo, Miss Louisa, Loo Bounderby, Loo Gradgrind, Mrs Bounderby, Miss Gradgrind, Louisa
  Gradgrind; Jane, Jane Gradgrind; George Gradgrind; Josiah Bounderby, Josiah, Mr Bounderby, Bounderby, Josiah
  Bounderby Esquire; Sissy, Sissy Jupe, Cecilia, Cecilia Jupe, Jupe, Thethilia, Miss Jupe; Signor Jupe; James
  Harthouse, Harthouse, Mr Harthouse, James, Jem; Stephen, Stephen Blackpool, Blackpool, Mr Blackpool; Mrs Sparsit,
  Sparsit, Mother Sparsit; Mr Sparsit; E W B Childers, Mr Childers, Childers; Sleary, Mr Sleary; Josephine, Josephine
  Sleary; Rachael; Mrs Pegler; Tom Thumb; Thquire; Emma, Emma Gordon
MansfieldPark: >-
  Fanny, Fanny Price, Miss Price, Miss Fanny, Fan; Mrs Price, Miss Frances; Mr Price; William, William Price; Susan,
  Susan Price, Sue; Sir Thomas, Thomas Bertram; Tom, Tom Bertram, Mr Bertram, Bertram, Mr Thomas; Edmund, Edmund
  Bertram, Mr Edmund, Bertram; Lady Bertram, Maria Ward; Maria, Maria Bertram, Miss Bertram, Mrs Rushworth; Julia,
  Julia Bertram, Miss Julia; Mary, Mary Crawford, Miss Crawford; Henry, Henry Crawford, Mr Crawford, Crawford; Admiral
  Crawford, Admiral; Mrs Crawford; Mrs Norris, Norris, Aunt Norris, Miss Ward; Mr Norris; Mr Rushworth, Rushworth; Mrs
  Rushworth; Dr Grant; Mrs Grant; Mr Yates, Yates, John Yates; Tom Oliver; Mrs Fraser, Janet, Janet Fraser; Margaret,
  Margaret Fraser; Mr Fraser
OliverTwist: >-
  Oliver, Oliver Twist, Twist, Master Oliver, Nolly, Work us, Oliver White; Bill, Bill Sikes, William Sikes, Sikes, Mr
  Sikes; Charley, Charley Bates, Charles Bates, Master Bates, Bates, Charly; Jack Dawkins, John Dawkins, Mr Dawkins,
  Dawkins, Jack, Dodger, Artful Dodger, Artful; Noah, Noah Claypole, Mr Claypole, Mister Noah, Claypole; Morris
  Bolter, Mr Bolter, Bolter; Mrs Bolter, Charlotte; Toby, Toby Crackit, Mr Crackit, Crackit; Tom, Tom Chitling, Tommy
  Chitling, Tommy, Mr Chitling, Chitling; Tom White; Rose, Rose Maylie, Miss Maylie, Miss Rose, Rose Fleming; Mrs
  Maylie; Harry, Harry Maylie, Mr Maylie, Mr Harry; Nancy, Nance, Miss Nancy; Fagin, Mr Fagin, Faguey, Jew; Monks, Mr
  Monks; Mr Bumble, Bumble; Mrs Bumble, Mrs Corney, Corney; Mr Corney; Mr Losberne, Doctor Losberne; Mrs Bedwin,
  Bedwin; Mr Brownlow, Brownlow; Mr Sowerberry, Sowerberry; Mrs Sowerberry; Mr Giles, Giles; Mr Grimwig, Grimwig; Mr
  Fang, Fang; Mrs Mann, Mann; Ned; Agnes, Agnes Fleming; Bet, Betsy
Persuasion: >-
  Anne, Anne Elliot, Miss Anne; Elizabeth, Elizabeth Elliot, Miss Elliot; Sir Walter, Walter Elliot; William Walter
  Elliot, Mr Elliot, Sir William, Elliot; Lady Elliot; Mary, Mary Musgrove, Mrs Charles Musgrove, Mrs Charles, Mary M;
  Mary Maclean; Mary Grierson; Charles, Charles Musgrove; Charles, Charles Hayter, Cousin Charles; Charles Smith, Mr
  Smith; Mr Musgrove; Mrs Musgrove; Louisa, Louisa Musgrove, Miss Louisa; Henrietta, Henrietta Musgrove, Miss
  Musgrove; Dick Musgrove, Dick, Richard; Walter; Frederick, Frederick Wentworth, Captain Wentworth, Wentworth, Sir
  Frederick; Mr Wentworth, Edward; Admiral Croft, Admiral, Captain Croft; Mrs Croft, Sophy, Sophia; Captain Harville,
  Harville; Mrs Harville; Fanny Harville, Miss Harville; Captain Benwick, Benwick, James Benwick; Mrs Smith, Miss
  Hamilton; Lady Russell; Henry Russell; Colonel Wallis; Mrs Wallis; Mrs Clay, Penelope; Mr Shepherd, Shepherd, John
  Shepherd; Marmion
PrideAndPrejudice: >-
  Elizabeth, Elizabeth Bennet, Eliza, Eliza Bennet, Lizzy, Miss Eliza, Miss Elizabeth, Miss Lizzy, Miss Bennet; Jane,
  Jane Bennet, Miss Bennet; Lydia, Lydia Bennet, Miss Lydia, Mrs Wickham; Mary; Mary King, Miss King; Kitty,
  Catherine; Mr Bennet, Bennet; Mrs Bennet; Mr Darcy, Darcy, Fitzwilliam Darcy; Colonel Fitzwilliam, Fitzwilliam;
  Georgiana, Georgiana Darcy, Miss Darcy; Anne Darcy, Lady Anne; Mr Bingley, Bingley, Charles; Caroline, Caroline
  Bingley, Miss Bingley; Louisa, Mrs Hurst; Mr Hurst; George Wickham, George, Mr Wickham, Wickham; Charlotte,
  Charlotte Lucas, Miss Lucas, Mrs Collins; Maria, Maria Lucas; Lady Lucas; William Lucas, Sir William; Mr Collins,
  William Collins, Collins; Catherine de Bourgh, Lady Catherine; Miss de Bourgh, Anne; Lewis de Bourgh; Mr Gardiner,
  Edward; Mrs Gardiner; Colonel Forster, Colonel; Mrs Forster, Harriet; Mr Denny, Denny; Mrs Philips; Mr Philips; Mrs
  Hill, Hill
TheGambler: >-
  Polina, Polina Alexandrovna, Mlle Polina, Prascovia, Miss Polina; Pole; Antonida Vassilievna, Antonida Vassilievna
  Tarassevitcha, Grandmother, Grandmamma; Blanche, Mlle Blanche, Blanche du Placet, Blanche de Cominges, Mlle de
  Cominges; Madame de Cominges; De Griers, Monsieur de Griers, Marquis de Griers, Marquis, Frenchman; Mr Astley,
  Astley
TheInvisibleMan: >-
  Teddy, Teddy Henfrey, Henfrey, Mr Henfrey, Mr Teddy, Ted; Thomas Marvel, Mr Marvel, Marvel; Tom; Mrs Hall, Janny; Mr
  Hall, Hall, George; Kemp, Dr Kemp, Doctor Kemp, Mr Kemp, Doctor; Mr Bunting, Bunting, Rev Mr Bunting, Vicar; Mrs
  Bunting; Colonel Adye, Adye; Griffin, Mr Griffin; Cuss, Mr Cuss; Mr Huxter, Huxter; Mrs Huxter; Jaffers, Mr Jaffers,
  Bobby Jaffers; Sandy Wadgers, Mr Wadgers, Wadgers
TheSportOfTheGods: >-
  Berry, Berry Hamilton, Mr Hamilton, Hamilton; Joe, Joe Hamilton, Joey, Mr Hamilton, Hamilton; Fannie, Fannie
  Hamilton, Mrs Hamilton; Kitty, Kit, Kitty Hamilton, Miss Hamilton, Miss Kitty; Maurice, Maurice Oakley, Oakley, Mr
  Oakley; Francis, Frank, Francis Oakley, Frank Oakley, Mistah Frank; Leslie, Leslie Oakley, Mrs Oakley, Miss Leslie,
  Lady Leslie; Hattie, Hattie Sterling, Hat, Hat Sterling, Miss Sterling, Miss Hattie; Mr Thomas, Thomas, William
  Thomas; Mr Skaggs, Skaggs, Skaggsy; Minty, Minty Brown, Miss Brown
WinnieThePooh: >-
  Pooh, Pooh Bear, Winnie the Pooh, Winnie ther Pooh, Edward Bear, Bear, P Bear; Piglet, Henry Pootel Piglet, Henry
  Pootel, Pootel; Christopher Robin, C Robin, Christopher; Roo, Baby Roo; Pigs; Expedition
