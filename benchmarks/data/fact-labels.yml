# Model-labelled verdicts on the statements that `extraction.py` has met, keyed by a hash of each and its filing.
# One is wrong if the excerpt does not bear all of it out, or it is misfiled; trivial if nothing could contradict it.
sound: [
  "01a7e563", "04726d7c", "0707cac1", "08cdec54", "0ad4a21b", "0ba76fcd", "0ebda6f3", "11e98a86", "1367ca8d",
  "1b707729", "1d079c79", "1dea9fd5", "239931c3", "2431bda1", "26ffa32b", "27365bbc", "27d14070", "28830308",
  "33edece7", "39f7f07b", "3c486de8", "3fae3167", "518d7338", "556bc02b", "596f4214", "5a30cf60", "5ce91cb0",
  "5f8066b1", "757603c9", "803ede43", "80bc482f", "81de9bd2", "8e21ab63", "91c020e3", "92397751", "939c14dc",
  "9961e067", "99755488", "a0a9ef61", "a70084bf", "a713fe81", "b2137c43", "b8d28b6c", "bd628527", "bddf456b",
  "c525c776", "c600ab5d", "c73f920d", "cab6001d", "cc968ffc", "cdeca5d3", "cf2eed4c", "d7595990", "d9e91293",
  "da8429a9", "db53af1a", "edf62213", "ef601fca", "f902ae5b", "fb2d8f02"
]
trivial: [
  "032e8ac7", "03bfaf12", "03fec39e", "08cc4404", "09401f55", "0d75af2a", "155bb0aa", "15c4a9a3", "17415dc7",
  "1e98f9ba", "20b9fa32", "21feb95e", "2b3f190a", "2bd543e6", "2e89623b", "2ef52fad", "306c3940", "3101cbee",
  "32a029ac", "341af48d", "3899c1b7", "38c6b8bd", "39166ccb", "3e0c208a", "3e472c65", "3ea88af4", "3f7af152",
  "404893e3", "41599d52", "41a1a817", "41b13a6d", "42b055e6", "46350e89", "497007ec", "4d09559f", "4ede8ed9",
  "50792a20", "5555ee5c", "56ae2bc7", "5850a278", "5857737c", "5bd3ee1c", "5d7fc5df", "61b297aa", "63fce14f",
  "65f8ae2b", "677d2f22", "6789e18c", "68066617", "6be75af3", "6c038dc9", "71c3cc90", "734180c0", "75962999",
  "76759c05", "7a387ca0", "7aaee541", "7c27ba57", "7df9ef35", "7e17b911", "7e2d55f9", "7ec7800f", "7f4c4bda",
  "81b05e94", "82c092b2", "82c4c0c0", "8355aa18", "8546b02f", "89f9cd53", "9060d0e6", "92435c15", "92f65981",
  "9a2bd43f", "9d231efd", "9d8d3869", "9ef47e9e", "a472c299", "a7dd7c33", "aca56bab", "b06a4fe6", "b2e281e8",
  "b4c88e9c", "b57a7ad7", "b5dc2fe0", "b928c05d", "ba86b055", "bade810f", "bc95ab45", "bce1cadb", "c16a9932",
  "c4ee8cb4", "c8e19533", "ca3befae", "ce9f54f6", "d25ba8f8", "d3d249a3", "d7dcaddb", "d845035d", "da5264de",
  "ded749db", "e47cbbad", "e7f0bc74", "ea9890eb", "ef624e26", "f15cad4b", "f2f8b246", "f39692ff", "f7accc72",
  "fe39f56b", "fe5b7b9f", "fe6dd4c4"
]
wrong: [
  "0bb730ad", "12b2871f", "1314f796", "19244693", "22205f68", "235f22b2", "25335c4f", "25b1db9f", "2cf60741",
  "38f70413", "41c71738", "4e597618", "560827fe", "568798be", "5b107f9e", "60142286", "796845fd", "7c462573",
  "7d510896", "7e6e4562", "860279bf", "a99d4fde", "ac1a229d", "b690ea8f", "b6dff8ba", "bd59a28a", "c060009a",
  "c12bc0a2", "c479efa1", "c65909fb", "c91717dc", "ceafe0ae", "da4fa52b", "df3293ec", "e8a5080b", "e98655aa",
  "f4ed8e9e", "fd11ee3e"
]
