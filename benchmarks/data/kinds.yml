# The kind of each capitalised phrase in the tuning novels that their own labels leave out. Model-labelled.
# `none` is what should have no page: a cry, a nationality, a family in the plural, a word with a stray capital.
APassageToIndia:
  character: >-
    Afzul Khan; Ahmed Karim; Akbar; Alamgir; Amritrao; Aurangzebe; Baldeo; Brahm; Buddha; City Magistrate; District
    Superintendent of Police; Esmiss Esmoor; Ganpati; Ghalib; Hafiz; Hali; Herod; Hugh; Indra; Iqbal; Jamila; Jehovah;
    Jemila; Junior Rani; King-Emperor George; Krishna; Lakshmi; Lanzi; Lieutenant-Governor; Madamsell Adela;
    Maharajah; Maharani; Maharani of Mudkul; Milner; Nawab; Nawab Bahadur; Nussu; Pallas Athene; Parvati; Persephone;
    Political Agent; Rani; Regulus; Sherlock Holmes; Shri Krishna; Siva; Sivaji; St. Mark; Stella; Superintendent of
    Police; Tukaram; Vakil Mahmoud Ali; Viceroy; Vishnu
  none: >-
    Afghans; Afridis; Anglo-Indian; Anglo-Saxon; Aough; Arts; Begums; Bengali; Bhil; Bhils; Brahman; Buddhist;
    Chandrapore Mohammedans; Chiefs; Deccani Brahman; Deccani Brahmans; Education; Eurasians; Europeanized; Evil
    Spirits; Gurkhas; Hallo; Hope; Hot Weather; Hullo; I'ld; Indian; Indian Moslem; Indianizations; Indianized;
    Indias; Jain; Jats; Jews; Jove; Krishnaradha Radhakrishna; Krishnas; Maharanis; Marathas; Messrs; Mogul; Mogul
    Emperors; Mohammedan; Moslem; Oppressors of India; Oriental; Orientals; Parsi; Pathan; Pathans; Pleaders;
    Politicals; Providence; Punjabi; Radhakrishna Radhakrishna; Radhakrishna Radhakrishna Radhakrishna Radhakrishna
    Krishnaradha; Rajputs; Ruling Race; Sikh; Sweepers; Thursday; Tommies; Westerner; Westernized; Will Thursday
  place: >-
    Aden; Afghanistan; Africa; Agra; Alexandria; Allahabad; Andamans; Anglo-India; Arabia; Asia; Asirgarh; Barabas
    Hill; Bastille; Belgium; Benares; Bengal; Bethlehem; Bhopal; Bijapur; Bo Tree of Gya; Bombay; Bosphorus;
    Brindaban; British Empire; British India; Buddhist Cave; Caaba; Calcutta; Cambridge; Cawnpore; Central India;
    Chandrapore; Charing Cross; Cheltenham; City Magistrate's Court; Colaba; Cordova; Cow Hospital; Crete; Dak
    Bungalow; Dak Bungalow of Chandrapore; Delhi; Deora; Dilkusha; Dravidia; East Africa; Eastbourne; Egypt;
    Elephanta; England; Europe; European Guest House; Ferghana; Florence; Gangavati; Ganges; Ghats; Girnar; Government
    College; Government Hospital; Government House; Grand Canal; Grasmere; Great Britain; Guatemala; Guest House;
    Hampi; Hampstead; Herat; High Park Corner; High School; Hill Station; Himalayan India; Himalayas; Hindustan; Holy
    Roman Empire; Hyderabad; India; Indian Ocean; Japan; Kabul; Karachi; Kashmir; Kawa Dol; Kerbela; Khajraha;
    King-Emperor George Fifth High School; King-Emperor High School; Lahore; Levant; London; London University;
    Lucknow; Maidan; Mandu; Marabar; Marabar Cave; Marabar Caves; Marabar Hills; Marabar Road; Mau; Mecca;
    Mediterranean; Minto Hospital; Mogul Empire; Monsalvat; Mudkul; Mudkul State; Mussoorie; Nazareth; Paris; Persia;
    Peshawar; Piccadilly; Pillars of Hercules; Plassy; Police Station; Port Said; Post Office; Public School; Red Sea;
    Samarcand; San Giorgio; Secretariate; Shalimar; Shri Belgola; Shrine of the Body; Shrine of the Head; Simla;
    Sipra; State Guest House; Suez; Taj; Thibet; Tunbridge Wells; Turkestan; Ujjain; Upper India; Venice; Victoria
    Terminus; Vindyas; Walhalla; Weybridge
  thing: >-
    Bhagavad Gita; Bridge Party; British Raj; Chandrapore Club; Christianity; Committee of Notables; Criminal
    Investigation Department; Durbar; English Club; Gokul Ashtami; Government of India; Hindi; Hinduism; Holy Koran;
    Islam; Koran; Mohurram; Mutiny; National Anthem; Peacock Throne; Post Impressionism; Prosperity Printing Press;
    Public Works Department; Sanskrit; Urdu
AlicesAdventuresInWonderland:
  character: >-
    Cheshire Puss; Crab; Elsie; Fury; Knave; Lacie; Lizard; Owl; Panther; Shakespeare; Tillie; Turtle
  none: >-
    Dinn; Drawling; Hearthrug; Hearts; Latitude; Longitude; March; Normans; Pray; Seaography; Shan't; Soo; Soup;
    Uglification; Will
  place: >-
    Australia; Canterbury; England; France; London; Mercia; New Zealand; Nile; Northumbria; Paris; Rome; Wonderland
  thing: >-
    Lobster Quadrille
AnneOfGreenGables:
  character: >-
    Angel Gabriel; Arty; Bertha; Bertha Sampson; Bertram; Bertram DeVere; Bessie; Billy; Brutus; Caesar; Charlie;
    Charlotte; Cordelia Montmorency; Daniel; Di; Elaine; Ella May; Ella May MacPherson; Em White; Emily; Ethel Marr;
    Geraldine; Geraldine Seymour; Gertie; Guinevere; James Thompson; Jedediah; Jerry; Jerry Boute; John; Josiah Allen;
    Julia; Katie; Katie Boulter; Katie Maurice; Lancelot; Lauretta; Laurette Bradley; Lawson; Lewis Wilson; Lily;
    Malcolm; Mamie Wilson; Mark Antony; Mary; Mary Joe; Milton Clark; Minnie; Minnie May; Nelly; Pearl Clay; Peter
    Morrison; Priscilla; Prissy; Rhoda Murray; Robert; Rosalia DeVere; Rosamond Montmorency; Sam; Sam Boulter; Samuel;
    Samuel Lawson; Stella; Susan; Tennyson; Violetta; Walter
  none: >-
    A-n-n; A-n-n-e; Academy Anne; Adam-and-Eve; Annes; Arts; Christmases; Conservative; Diana Tuesday; German Jew;
    Grit; Hope; Katie Maurices; Lombardies; Mayflowers; Maytime; Providence; Red Sweetings; Sockery Set; Tuesday;
    Turk; Y-e-e
  place: >-
    Abbey Bank; Academy of Music; Alberta; Alps; Australia; Avenue; Avonlea; Beechwood; Bingen; Birch Path;
    Bolingbroke; Bolingbroke High School; Boston; Bright River; Camelot; Canada; Carmody; Charlottetown; Creek;
    Dryad's Bubble; Edinburgh; England; Europe; Flodden; Germany; Green Gables; Gulf of St. Lawrence; Haunted Wood;
    Hopeton; Idlewild; Israel; Lake of Shining Waters; Lover's Lane; Lynde's Hollow; Marysville; Midian; New
    Brunswick; Newbridge; Nova Scotia; Orchard Slope; Ottawa; Queen's Academy; Redmond; Redmond College; Rhine; Rome;
    Savings Bank; Scotland; Spain; Spencervale; St. Lawrence Gulf; States; Victoria Island; Violet Vale; Waterloo;
    White Sands; White Sands Cove; White Sands Hotel; White Way; White Way of Delight; Willowmere
  thing: >-
    Aid; Aid Society; Avonlea Debating Club; Battle of Hohenlinden; Ben Hur; Charlottetown Symphony Club; Church Aid
    Society; Debating Club; Downfall of Poland; Entrance; Etiquette Department of the Family Herald; Exhibition; Fifth
    Reader; First Class; Gravenstein; Lord's Prayer; Maiden's Vow; Marmion; Master's Grave; Third Royal Reader; Tory
    Government; Winter's Walk
DaisyMiller:
  character: >-
    Bonivard; Byron; Cherbuliez; Hannibal; Innocent X; Velasquez
  place: >-
    Alps; America; Arch of Constantine; Boston; Caelian Hill; Castle of Chillon; Chateau de Chillon; Chillon;
    Colosseum; Congress Hall; Corso; Dent du Midi; Doria Palace; Dover; England; Europe; Florence; Geneva; Gregoriana;
    Hamburg; Italy; New York; New York State; Newport; Ocean House; Palace of the Caesars; Palatine; Paris; Pincian
    Garden; Pincian Gardens; Pincian Hill; Pincio; Rome; Saratoga; Schenectady; Simplon; St. Peter; Switzerland; Trois
    Couronnes; Vevey; Villa Borghese; Zurich
  thing: >-
    Calvinism; City of Richmond; Golden Age; Paule Mere
Emma:
  character: >-
    Adelaide; Aladdin; Bella; Catherine; Cowper; Cox; Elizabeth; Farmer Mitchell; Garrick; Goldsmith; Hannah; Henry;
    Hetty; Hymen; James; John Abdy; John Saunders; La Baronne d'Almane; La Comtesse d'Ostalis; Neptune; Patty; Robert;
    Selina; Serle; Shakespeare; Theodore; Tom; Tupman; William; William Coxe; William Larkins; Wright
  none: >-
    Alderneys; Bateses; Behold; Bragges; Braithwaites; John Knightleys; Lieut; Lords; Michaelmas; Midsummer; Milmans;
    Sept; Wallises; Welch
  place: >-
    Abbey Mill; Abbey Mill Farm; Abbey-Mill; Abbey-Mill Farm; Astley; Baly-craig; Barnes; Bath; Birmingham; Box Hill;
    Bristol; Broadway Lane; Brunswick Square; Clayton Park; Clifton; Cobham; Cromer; Crown; Crown Inn; Donwell;
    Donwell Abbey; Donwell Lane; Dorking; Dublin; England; Enscombe; Hartfield; Highbury; Holyhead; Ireland;
    King's-Weston; Kings Weston; Kingston; Langham; London; Manchester; Maple Grove; Mickleham; Oxford; Richmond;
    Scotland; South End; St. Mark's Place; Surry; Swisserland; Venice; Vicarage; Vicarage Lane; West Hall; Weymouth;
    White-Hart; Wiltshire; Windsor; Yorkshire
  thing: >-
    Elegant Extracts; Madeira; Pembroke; Robin Adair; Romance of the Forest; York Tan
HardTimes:
  character: >-
    Adam; Adam Smith; Blackpot; Castlereagh; Charles; Childerth; Cocker; De Foe; Dick Jones; E. W. B. Childerth; Emma;
    Emma Gordon; Euclid; Jack; James; Joe; John Bull; Josiah Bounderby Esquire; Joth'phine; Jothkin; Judas Iscariot;
    Kidderminthter; Lucifer; Malthus; Merrylegth; Morgiana; Old Stephen; Peter Piper; Remus; Robinson Crusoe; Romulus;
    Thleary; Thomas Gradgrind Esquire; Thquire; Tom Thumb; Yorick
  none: >-
    Alderney; Banks; Calmucks; Charity; Chrisen; Coketown Hands; Coketowner; Commissioners; Conthequently;
    Coriolanian; Eas'r Monday; Egad; Egod; Eigh; Esquire; Faith; Family; Firedamp; Fortnet; Forty Thieves; Gonnows;
    Gradgrinds; Halloa; He'th; Here'th Jothphine; Hermitical; Hope; Jack'th; Likewithe; Messrs; Monday; Ologies;
    Ology; Ponging; Prig; Providence; Pump; Rathcal; Repellently; Royal; Scadgerses; Shaksperean; Slack-Jeff;
    Slackbridges; Staircase; Thafe; Thank'ee; Thath; Thelf-interetht; There'th; Therry; Thou'lt; Thou'rt; Thquire'th;
    Thtick; Tight-Jeff; Tisn't; Travellers; Twould; Tyrolean; Victim
  place: >-
    Antwerp; Athley'th; Atlantic; Bounderby Hall; Bounderby's Bank; Brentford; Calais; Chethter; Coffee House;
    Coketown; Coketown Bank; Coventry; England; Fairy Palace; Gradgrind College; Great Britain; House of Correction;
    India; Ireland; Jerusalem; Liverpool; London; Lyons; May Fair; New Church; Nile; Norfolk Island; Old Hell Shaft;
    Parith; Pod's End; Rome; Slough of Despond; South America; St. Giles's Church; St. James's Street; Stone Lodge;
    Tartary; Tooley Street; Towers of Babel; Wales; Wapping; West End of London; Westminster School; Yorkshire
  thing: >-
    Bill of Rights; Board of Directors; Cauliflower Act; Coroner's Inquest; Equestrian Tyrolean Flower Act;
    Established Church; Habeas Corpus; Holy Office; Honourable Privy Council's Schedule B; Italian Opera; Magna
    Charta; Parliament; Tailor's Journey; Teetotal Society; Union; Union-Jack; United Aggregate Tribunal
MansfieldPark:
  character: >-
    Amelia; Anhalt; Betsey; Blair; Buckingham; Christopher Jackson; Cowper; Crabbe; Cromwell; Dick; Dick Jackson;
    Elizabeth; Ellis; Fan; Flora; Flora Ross; Hawkins Browne; Honourable John Yates; Jackson; Janet; John Groom;
    Julius Caesar; Lewis; Lucy; Maddison; Margaret; Nanny; Norval; Pug; Richard; Robert; Sally; Scholey; Severus;
    Sewell; Shylock; Smith; Stephen; Sue; Tom; Tom Oliver; Turner; Wilcox
  none: >-
    Aylmers; Dramatis Person; Gregorys; Heir; Holla; Jove; Lovers; Methodists; Michaelmas; Right Hon; S. Antwerp;
    Templars
  place: >-
    Albion Place; America; Antigua; Asia Minor; Atlantic; Baker Street; Banbury; Bath; Beachey Head; Bedford Square;
    Brighton; Cambridge; Cheltenham; China; Compton; Cornwall; Cumberland; East Indies; Easton; Ecclesford; England;
    Eton; Europe; Everingham; Gibraltar; Hanover Square; High Street; Hill Street; Huntingdon; Ireland; Isle of Wight;
    Italy; Lessingby; Liverpool; London; Mansfield; Mansfield Common; Mansfield Park; Mansfield Parsonage; Mansfield
    Wood; Mediterranean; Moor Park; Motherbank; Newbury; Newmarket; Norfolk; Northampton; Northamptonshire; Oxford;
    Parsonage; Peterborough; Portsmouth; Ramsgate; Richmond; Russia; Sandcroft Hill; Scotland; Sicily; Sotherton;
    Sotherton Court; South Wales; Spithead; St. George; St. Paul; Stanwix Lodge; Stoke; Texel; Thornton; Thornton
    Lacey; Tintern Abbey; Tunbridge; Twickenham; United Kingdoms; West India; West Indies; Westminster; Weymouth;
    White House; Wimpole Street; Woolwich; York
  thing: >-
    Antwerp; Arcturus; Canopus; Cassiopeia; Cleopatra; Douglas; Endymion; Gamester; Macbeth; Madeira; Othello;
    Tirocinium
OliverTwist:
  character: >-
    Agnes; Biss Dadsy; Bister Fagid; Brittle; Bull's-Eye; Bull's-eye; Charly; Conkey; Edwin Leeford; Jack Ketch; Jem;
    Jem Spyers; Martin; Ned; Neptune; Oliver White; Phil; Phil Barker; Rose Fleming; Spyers; Susan; Swubble; Tom
    White; Unwin; Vilkins; Whittington
  none: >-
    Antimonial; Dianas; Dobody; Dow; Ecod; Faugh; Gadso; Gen'l'men; Halloa; Hist; Hullo; I'b; Jove; Kingston Messrs;
    Lauk; Lor; Messrs; Mussulman; Newyear; Pharisee; Plummy; Providence; Umph; Wo; Wud
  place: >-
    Angel; Barbican; Barnet; Battle Bridge; Battlebridge; Bethnal Green; Bethnal Green Road; Birmingham; Borough of
    Southwark; Bow Street; Brentford; Bridewell; Caen Wood; Camden Town; Chertsey; Chertsey Bridge; Chester; Chiswell
    Street; Chiswick; Clerkenwell; Clerkinwell; Common Garden; Coppice Row; Covent Garden; Craven Street; Cripples;
    Crown Street; Dockhead; Edmonton; England; Exmouth Street; Field Lane; Finsbury; Folly Ditch; France; Geneva;
    Glo'ster; Gray's Inn Lane; Great North Road; Grosvenor Square; Halliford; Hammersmith; Hampstead; Hampstead Heath;
    Hampton; Hatfield; Hendon; High Street; Highgate; Highgate Hill; Hockley-in-the-Hole; Holborn; Holborn Hill;
    Hosier Lane; Hounslow; House of Correction; Hyde Park; Isleworth; Islington; Jacob's Island; Jamaica; Kensington;
    Kew Bridge; Kingston; Lead Mills; Little Saffron Hill; London; London Bridge; Long Lane; Lower Halliford;
    Middlesex; Mill Lane; Mill Pond; Mutton Hill; New World; Newgate; North End; Northamptonshire; Old Bailey; Paris;
    Pentonville; Ratcliffe; Rome; Rotherhithe; Sadler's Wells Theatre; Saffron Hill; Saint John's Road; Saint Magnus;
    Saint Saviour's Church; Shepperton; Shoreditch; Smithfield; Snow Hill; Spitalfields; St. Albans; St. Andrew's
    Church; St. John's Road; St. Paul; St. Paul's Cathedral; Stone Jug; Sun Street; Sunbury Church; Surrey; Thames;
    Vale of Heath; Wales; West Indies; West-End; Whitechapel
  thing: >-
    Clerkinwell Sessions; Daffy; Home Department; Hue-and-Cry; Juvenile Delinquent Society; Newgate Calendar; River
    Company
Persuasion:
  character: >-
    Dick; Dowager Viscountess Dalrymple; Edward; Fanny Harville; Henry; James; James Stevenson; Jemima; Mackenzie;
    Mary M; Richard; Sarah; Sophia; Sophy; Sultaness Scheherazade
  none: >-
    Durands; Elizabeths; Ibbotsons; Michaelmas; Pooles; Providence; Sophys; Spicers; Wallises
  place: >-
    Atlantic; Bahama; Bath; Bath Street; Belmont; Bermuda; Bond Street; Camden Place; Cape; Charmouth; Cheshire;
    Clifton; Cobb; Concert Room; Crewkherne; Dorsetshire; East Indies; England; Exeter; Gay Street; Gibraltar;
    Gloucester; Great House; Ireland; Isle of Wight; Kellynch; Kellynch Lodge; Lansdown Crescent; Laura Place; Lisbon;
    London; Lower Cobb; Lyme; Mansion; Mansion House; Market Place; Marlborough Buildings; Mediterranean; Milsom
    Street; Minehead; Monkford; North Seas; North Yarmouth; Octagon Room; Old Bridge; Pinny; Plymouth; Portsmouth;
    Pulteney Street; Pump Room; Pump Yard; Rivers Street; Shropshire; Sidmouth; Somerset; Somersetshire; South Park;
    St Domingo; Streights; Taunton; Temple; Thames; Thornberry; Thornberry Park; Tunbridge Wells; Union Street;
    Uppercross; Uppercross Cottage; Uppercross Hall; West Indies; Western Islands; Westgate Buildings; White Hart;
    Winthrop
  thing: >-
    Asp; Baronetage; Bride of Abydos; Giaour; Gowland; Grappler; Laconia; Marmion
PrideAndPrejudice:
  character: >-
    Dawson; Fordyce; Georgiana; Haggerston; Sally; T. Egerton
  none: >-
    Author; Collinses; Easter-day; Harringtons; Hope; London Lydia; Lucases; Michaelmas; Missish; Novel; Philipses;
    Sept; Teaze; Volumes
  place: >-
    Ashworth; Bakewell; Barnet; Birmingham; Blenheim; Brighton; Bromley; Cambridge; Chatsworth; Cheapside; Clapham;
    Derbyshire; Dove Dale; Dovedale; East Bourne; England; Epsom; Gracechurch; Gracechurch Street; Great Britain;
    Gretna Green; Grosvenor; Hatfield; Haye-Park; Hertfordshire; Hunsford; Hunsford Lane; Hunsford Parsonage;
    Kenelworth; Kent; Kympton; Lakes; Lambton; Liverpool; London; Longbourn; Longbourn House; Lucas Lodge; Matlock;
    Meryton; Military Library; Netherfield; Netherfield House; Netherfield Park; Newcastle; Oakham Mount; Oxford;
    Parsonage; Peak; Pemberley; Pemberley House; Pemberley Woods; Purvis Lodge; Ramsgate; Rosing's Park; Rosings;
    Rosings Park; Scarborough; Scotland; St. Clement; St. James; Warwick; Westerham; Whitehall; York
  thing: >-
    Boulanger; Church of England; Vingt-un
TheGambler:
  character: >-
    Albert; Bibi; Corneille; De Grier; Gretchen; Heintze; Hortense; Karl; Katerina; La Baboulenka; Lisette; Lovell; M.
    Paul de Kock; Maria Philipovna; Marquis; Marquis de Griers; Mischa; Nadia; Princesse de Tarassevitcheva; Racine;
    Timothy Petrovitch; Zagorianski; Zagozianski
  none: >-
    Allemand; Aussi; Berliners; Bonjour; Cl; Co; Diantre; Douze; Hein; Heintzes; I-I; Ja; Jew; Kalmuk; Malheur; Martha
    Potapitch; Merci; Muscovite; Prussian; Prussian Junkers; Quatre; Russe; Sais-tu; Sind Sie; Th; Trente-et-un;
    Viens; Vingt-deux; Von; Will; der Teufel
  place: >-
    Angleterre; Baden; Bal Mabille; Berlin; Carlsbad; Casino; Chestnut Avenue; Dresden; England; Europe; France;
    Frankfort; Frankfurt; Gay City; Germany; Homburg; Hotel des Quatre Saisons; London; Moscow; Nizhni Novgorod; North
    Cape; Palais Royal; Paris; Park; Poland; Prussia; Rhine; Rome; Roulettenberg; Russia; Shlangenberg; St.
    Petersburg; Switzerland
  thing: >-
    Apollo Belvedere; L Opinion Nationale; Trente-et-quarante
TheInvisibleMan:
  character: >-
    Archie Harker; Cobbett; Crusoe; Delilah; Fletcher; Hopps; Millie; Phipps; Sackbut; Sidney Cooper; Ted; Tom; Wodger
  none: >-
    Art; Blimey; Elp; Entire Village; Gard; Gawd; Horses; Hul-lo; Hullo; Jew; Jove; Looky; Narnsense; Pe-culiar Story;
    Polish Jew; Ul-lo; Whit Mondays; Whitsuntide; Whup; Yiddish
  place: >-
    Adderdean; Albany Street; Algiers; America; Bedford Street; Bloomsbury Square; Bramblehurst; Brighton; Burdock;
    Chesilstowe; Covent Garden Market; Drury Lane; England; Fern Bottom; France; Gower Street; Great Portland Street;
    Great Russell Street; Great Titchfield Street; Greece; Halstead; Hastings; High Street; Hill Street; Hintondean;
    Horsham; Iping; Iping Hanger; London; Manchester; Montague Street; National School; Omnium; Omniums; Ostria;
    Oxford Street; Port Burdock; Port Stowe; Post Office; Primrose Hill; Russell Square; Sidderbridge; Sidderbridge
    Junction; South of England; Southampton; Spain; St. Michael; Strand; Sussex; Tavistock Square; Tottenham Court
    Road; University College; West Sussex
  thing: >-
    Burton; Country Banking Company; Louis Quatorze; Pharmaceutical Society; Royal Society; Salvation Army; St. James
    Gazette; Treasure Trove; West Surrey Gazette; Whit Monday
TheSportOfTheGods:
  character: >-
    Be'y; Beachfield; Bill; Dodson; Ha'ie; Hat Sterling; Hiram Gaskins; Jedge Hill; Jerry; Joey; Josy; Mamie Lacey;
    Mistah Frank; Mistah Rich Niggah; Smithkins; Taylor; Tom; Viola; Wallace
  none: >-
    Ag'in; F'om; Gawd; Gi; Heigho; Heish; Hullo; Jove; Mebbe; Mercuries; Mis; New Yorker; No'th; Pu; Sut'ny; Tha;
    Thaih; Vandyke; Wy; Yawker
  place: >-
    America; Baltimore; Banner; Broadway; Continental; Continental Hotel; Cooney Island; Latin Quarter; Louisville;
    New Orleans; New Yawk; New Yo'k; New York; Paris; Park; Richmond; Rome; Texas; Virginia; Yawk
  thing: >-
    Legion of Honour; New York Universe; Rich Man's Crime; Tribe of Benjamin; Universe; Yawk Universe
WinnieThePooh:
  character: >-
    Alexander Beetle; Bear; C. Robin; Christopher; Christopher Robin; Henry Pootel Piglet; P. Bear; Pooh Bear; Pootel;
    Trespassers William; William; Winnie; Winnie-ther-Pooh
  none: >-
    Ambush; Bears; Big Boots; Bon-hommy; Cheers; Cloud Floating; Company; Cottleston; Crustimoney Proseedcake; Cunning
    Trap; Dangerous Place; Deep Pit; Encyclop; Er; Expo; Fierce; Fiercer Animals; Great Tightness; Hallo; Happy
    Birthday; Haycorns; Heff; Hoff; Holl; Hullo; Invitation; Listening-to-Me-Humming; Little Brain; Nuts; Oo;
    Ooooooo-ow; Pigs; Pine Trees; Poetry; Provisions; Reward; Rum-tum-tiddle-um-tum; Rum-tum-tum-tiddle-um; Small
    Animal; Tiddle-iddle; Tra-la-la; Trap; Trespassers; Umty-tiddly; Useful; Usual Way; Wild Woozles; Winter Months;
    Wizzles; Young
  place: >-
    East Pole; Forest; Hundred Acre Wood; North Pole
  thing: >-
    Brain of Pooh; Cottleston Pie; Expedition; Expotition; Floating Bear; Pooh Party
# Stories of the corpus.
stories/antony-cleopatra:
  character: >-
    Agent Hortensia; Alexander; Anna; Antony; Aristonous; Aron; Audrey; Audrey Hepburn; Bartholomew; Bill; Bismarck;
    Bogudes; Brando; Brian Whiskers; Caesar; Chief Legal Officer; Chief Operating Officer; Cicero; Cleo; Cleopatra;
    Dave; Dean; Director Aelius Sejanus; Don Hanmer; Dubya; Eunoe; Gaius; Gaius Julius Caesar; Gaius Julius Ceasar;
    Gaius Marius; Gen. Labienus; General Labienus; General Titus Labienus; George Randolph Hearst; George W. Bush;
    Grigori; Grigori Rasputin; Hearst; Helene; Henry; Hepburn; Hewson; Horace; Hortensia; James; James Dean; Jean;
    Jocelyn; Jocelyn Brando; Kathy Warden; Kelsey; Labienus; Leanne Caret; Leon; Leonnatus; Livia; Livia Drusilla;
    Lucius; Lucius Aelius Sejanus; Lysimachus; Marcus; Marcus Antonius; Marie; Marie de Champage; Marie de Champagne;
    Marissa Singh; Marlon; Marlon Brando; Mom; Mr Vice-President; Mr. Brando; Mr. Carson; Mr. Dean; Mr. Mills; Mr.
    Vice-President; Mr. Whiskers; Ms. Brando; Ms. Hepburn; Ms. Hortensia; Ms. Singh; Napolean; Napolean Bonaparte;
    Napoleon; Napoleon Bonaparte; Naso; Octavian; Otto Von Bismarck; Otto von Bismarck; Peithon; Perdiccas; Peucestas;
    Peusestas; Philopater; Pollio; Pooestas; President Caesar; Ptolemy; Queen of Egypt; Rasptuin; Rasputin; Robert;
    Ruby; Sei; Sejanus; Selene; Senator; Simon; Spike; Suetonius; Tarita; Tarita Brando; Thea Philopater; Titus;
    Travis Moy; Vice President of the Neo-America; Vitruvius; Vitruvius Pollio; William C. Durant
  none: >-
    Arapaimas; Case of the Raytheon; First Connection; Iowans; Murder of Marlon Brando; Panamanian Golden Frogs;
    People & Places; Project; Special; Thrones
  place: >-
    Aethiopia; Alexandria; Amazon; America; American West Coast; Arlington National Cemetery; Bethesda; China; Dining
    Room; Dupont Circle; Egypt; Eiffel Tower; France; Georgetown; Germany; Hearst Tower; Indiana; Iowa; London; Marine
    Corps War Memorial; Marion; Maryland; Mayflower Hotel; Memorial Park; Naval Observatory; Nebraska; Neo-America;
    Notre Dame; Pentagon; Potomac; Rome; Rooster & Owl; San Francisco; South America; Virginia; Virginia Park;
    Washington; White House
  thing: >-
    Antony & Cleopatra; Blood Diamond; Boeing Defense; Christmas Ball; Cristal; Falernian; GitHub; Golden Lotus;
    IFComp; Lockheed Martin; Michelin; N95; Northrup Grumman; Raytheon; Raytheon Skunkworks; Secret Service;
    Skunkworks; Subaru; Sugarcube; Twelve Caesars; Winter Ball
stories/baloney-detectives:
  character: >-
    Alex; Andrew CharltonJones; Andrew Tate; Carl Sagan; D. P. Faulds; Dave Hendry; Henrion; Joe; Joe Lollo; Jordan
    Peterson; Luka Taing; Michael; Moeller; Nicolas Cage; Praagman; Robin Chin-Roemer; Sabrina Hsu; Scragg; Thomas;
    Vercingeotrix; Vercingetorix
  none: >-
    Gaulic; Monthly High-Dose Vitamin D Supplementation; Phyto-ESTROGEN; Rickets; Top V; Vitamin; Vitamin D. Rickets
  thing: >-
    Banana Quickstep; Bannana Quickstep; Design Force; Figma; Rotterdam Study; SciHub; TikTok; Twitter; Vitamin C;
    Vitamin D Assessment Study
stories/cellar-crawl:
  thing: >-
    Heartstone
stories/cybersecurity-if:
  character: >-
    Alex; Hana; Haoran; Mr. Famous-TikTok-Star; Noah; Robin
  none: >-
    Fresher; Random Words; SunflowerMountainCoffee; SuperheroMoviesareTrash
  place: >-
    Main Bar; National Cybersecurity Centre; North Street; Registry Office; St Andrews; University of St Andrews
  thing: >-
    Action Fraud; Chrome; Facebook; Fresher's Week; Google; Messenger; NordPass; Password Manager; Public Wi-Fi;
    TikTok; Two-Factor Authentication; Union; Virtual Private Network; Wi-Fi; Youtube
ink/the-intercept:
  character: >-
    Captain; Collins; Commander Harris; Harris; Hitler; Hooper; Iain; Jeremy; Manning; Miss Lyon; Mr Intelligent; Mr
    Manning; Peterson; Russell
  none: >-
    Gordian; Hun; Nazis
  place: >-
    Bletchley; British Empire; Europe; House; Hut; Scotland; Traitor's Gate
  thing: >-
    Armed Forces; Bombe; Lapsang Souchong; Reich; Service
ink/roguelike:
  character: >-
    Diego; Kenneth; Officer Madeline; Orville; Sanri; Yulia
  none: >-
    Velcrophobic; Здравствуй
  place: >-
    Dungeon Mall
  thing: >-
    Cost Company; Gatorade; Gatorade Cool Blue; Velcro
yarn/wild-space:
  character: >-
    Alfie; Bipper; Gnarp; Joey; Linnaeus; Purble
  none: >-
    Avianthrope; Aviarian; Aww; Celsius; I-I
  place: >-
    Earth
yarn/advanced-saliency:
  character: >-
    Alice; Explainer; Henry
  none: >-
    Advanced Saliency; Jesused
  thing: >-
    Les Mis
yarn/ghosty-lads:
  character: >-
    Captain; Carol; Louise; Ruby
  none: >-
    Arr; Nup; Yarr
nanowrimo/story:
  character: >-
    Alexis; Avery; Danita; Eicher; Eldon; Jahnice; Jav; Javlyn; Jeramee; Jerrick; Jessie; Jian; Josie; Kian; Marcie;
    Maureen; Miss Rosie; Nivek; Salie; Terence
  place: >-
    Dekley; Detley; Furlsby; Ralti Pond; Relti Pond
