# Model-labelled verdicts on the facts that `extraction.py` has met, keyed by a hash of subject and statement.
# A fact is true if the passage bears all of it out, and it is not filed under the wrong subject.
"true": [
  "0348804b25", "07c0144288", "0aa8ab3aac", "0e5e2e7094", "0f558c2fdb", "10132b9bc9", "11b9ad30b6",
  "11ec1f8233", "142479d4cd", "147c5c0121", "174544b92b", "1863ffd3e8", "187455327c", "197eb5ac59",
  "1b8f010e13", "1f0ae262f4", "22fae4330b", "287db7bae9", "2b6049bdf0", "30669b6e4c", "3d44fa0f71",
  "3dc4a0c1dc", "3dd508bb41", "3f7952029b", "429ab5f808", "44ca695968", "480921c292", "4e44e9725a",
  "529b22c729", "52d805fdb5", "52e4840da2", "535b20624c", "547ad66893", "5854fc74a2", "5b13bb72f5",
  "5d7de847c5", "5e127fe47f", "5f45531ef9", "612621ac1c", "647c76c8ad", "666f8ed101", "6767d9dbd7",
  "69a80ccf1b", "6f88864cfb", "72596611fd", "7503ed3045", "756f68dcf6", "762fa40b9d", "7bc4773807",
  "7eefafb7fd", "8565f3f408", "875b20aafa", "883c2ed330", "91838e02e3", "93944bf78a", "969a6c465f",
  "97453e5780", "9f580901c3", "a11bd2afc8", "a15e7b1d38", "a494bd643c", "a7ba57beae", "ad6e9ccd6a",
  "b040b49e23", "ba2f108fce", "ba31558e1c", "bc56d15be0", "c5212652ef", "c60110684c", "c7caeacb27",
  "c92bc2589a", "cba667fe3c", "cd872aa617", "cd9853e807", "d28c548b4f", "d469024fa0", "d972136129",
  "dfa7379314", "e2c8d10bb3", "f11e139d45", "f53bc645db", "f794287581", "f8ce493b44", "f95f7c3c75",
  "fa63264f5f", "fca4ec2f8f", "fdd1d726eb", "fe60b9ac5c"
]
untrue: [
  "0045122a5c", "03996f0141", "066bdc2e25", "1025e9a0fe", "11aeccfd39", "14cafe4c29", "15221f2f2e",
  "1b5b2e5f4b", "2556d87bc4", "25d405e0b6", "26c8db86c7", "2c8b5add47", "313c90f0ce", "3a0397b515",
  "4dc85d01eb", "5741f2c717", "6605324e56", "6f6d117344", "780e608faf", "82b6d72878", "8724fd5a27",
  "941e3d2856", "a73c5693e3", "c1f6551710", "c81ac14507", "e2cb8988ae", "e46bd6bc4b", "ecfdbb8166",
  "f379ca9eac", "f663557d04"
]
