"""Lists of words by their kind, and an English dictionary. All are in lower case."""

import gzip
import re
from functools import cache
from importlib.resources import files
from string import ascii_lowercase

# Almost any shorter name is one letter from a word.
SHORTEST_NEAR_WORD = 6


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


MALE_TITLES = word_set("""
    mr mister sir lord master king prince duke count baron earl emperor father brother uncle grandpa dad
    daddy grandad granddad grandfather papa friar monsieur herr señor signor signore don dom sultan tsar
    sheikh squire""")
FEMALE_TITLES = word_set("""
    mrs ms miss missus madam madame mme mlle mademoiselle lady dame mistress queen princess duchess
    countess baroness empress mother sister aunt auntie aunty grandma grandmother granny nana mama mamma
    mom mommy mum mummy widow frau fräulein señora señorita signora signorina doña dona""")
TITLES = (
    MALE_TITLES
    | FEMALE_TITLES
    | word_set("""
    mx messrs mesdames
    dr doctor doc prof professor capt captain col colonel gen general maj major lt lieutenant sgt sergeant
    corporal private admiral commander commodore ensign marshal officer constable inspector detective agent
    sheriff deputy chief judge justice mayor governor senator president chancellor minister ambassador
    director secretary commissioner councillor counselor principal coach nurse rev reverend pastor vicar
    bishop cardinal pope abbot rabbi imam elder cousin vice""")
)
SHORT_TITLES = {
    "mr": "mister", "mrs": "missus", "dr": "doctor", "doc": "doctor", "prof": "professor", "capt": "captain",
    "col": "colonel", "gen": "general", "maj": "major", "lt": "lieutenant", "sgt": "sergeant",
    "rev": "reverend", "mme": "madame", "mlle": "mademoiselle", "auntie": "aunt", "aunty": "aunt",
}  # fmt: skip
ABBREVIATIONS = word_set("mr mrs ms mx dr prof capt col gen maj lt sgt rev mme mlle st mt ft")
# Alone, these are politeness, where "Mother" or "the Captain" may be all the name that someone has.
FORMS_OF_ADDRESS = ABBREVIATIONS | word_set("""
    sir madam madame miss mister missus lord lady master mistress monsieur majesty highness excellency ma'am
    lordship ladyship honour honor vice jr sr esq""")
# After "Mr." or "Miss", these are no rank.
SURNAME_TITLES = word_set("abbot bishop duke earl elder judge king lord major marshal pope prince squire")
PARTICLES = word_set("de del della der den des di da das dos du la le van von zu ter bin ibn al el ap")

# For "A is B's <word>": what A is to B, and what B is to A.
RELATIONS = {
    word: (tie, inverse)
    for (tie, inverse), names in {
        ("sibling", "sibling"): "brother sister twin",
        ("parent", "child"): "father mother",
        ("child", "parent"): "son daughter",
        ("spouse", "spouse"): "husband wife",
        ("cousin", "cousin"): "cousin",
        ("uncle", "nephew"): "uncle aunt",
        ("nephew", "uncle"): "nephew niece",
        ("grandparent", "grandchild"): "grandfather grandmother",
        ("grandchild", "grandparent"): "grandson granddaughter",
    }.items()
    for word in names.split()
}
# The pattern for what follows the name in "Odo's daughter". Its group is the relation.
POSSESSED_RELATIVE = rf"['’]s ({'|'.join(RELATIONS)})s?\b"
PEOPLE = frozenset(RELATIONS) | word_set("""
    man woman boy girl child baby stranger friend guard soldier servant lady gentleman figure someone person
    king queen captain doctor merchant driver owner master visitor creature horse dog cat him them""")

PLACE_WORDS = word_set("""
    abbey academy airport alley avenue bank bar barracks basin bay bazaar beach bluff boulevard bridge
    brook building cafe café camp canal canyon cape castle cathedral cave cavern caverns caves cemetery center
    centre chapel church citadel city cliff cliffs coast college corner cottage country county court cove
    creek crossing dale deep desert district dock docks downs drive empire end estate falls farm fen ferry
    field fields ford forest fort fortress ft gap garden gardens gate glen gorge grange grove gulf hall harbor
    harbour haven heath heights highway hill hills hollow hospital hotel house inn island islands isle isles
    keep kingdom lagoon lake land lands lane library lodge mall manor market marsh marshes meadow mill
    mine mines monastery moor motel mount mountain mountains mt museum ocean office palace park pass
    peak pier place plain plains plaza point pond pool port prison province quarter quay ranch realm
    reef republic restaurant ridge river road rock room row ruins school sea shire shore shrine sound spring
    springs square station strait street swamp tavern temple terrace theater theatre tower towers town trail
    tunnel university vale valley village villa wastes way wells wharf wood woods yard""")
# Hall, Wood and Ford are surnames too; these never are.
PLACE_PREFIXES = word_set(
    "cape castle fort ft gulf isle island lake loch mount mt new port river san santa sea"
)
SURNAME_PLACES = word_set("""
    banks brook church dale day field fields ford glen hall heath hill lane marsh park ridge rock shore
    stone wells wood woods""")
GROUP_WORDS = word_set("""
    academy act agency alliance army association band board brotherhood bureau church clan club
    committee company corp corporation corps council crown cult day department federation festival fleet force
    foundation gazette group guard guild inc industries institute league legion ltd ministry navy network
    order party police project senate service society syndicate systems team times treaty
    union war watch""")
# The world's best-known places, which a story may name without a word to show that they are places.
ATLAS = word_set("""
    africa america antarctica arabia asia australia europe scandinavia siberia afghanistan argentina austria
    belgium brazil britain canada chile china colombia cuba denmark egypt england ethiopia finland france
    germany greece holland hungary iceland india indonesia iran iraq ireland italy jamaica japan kenya korea
    mexico morocco nigeria norway pakistan persia peru poland portugal prussia romania russia scotland spain
    sweden switzerland syria thailand ukraine vietnam wales alabama alaska arizona arkansas california colorado
    connecticut delaware florida hawaii idaho illinois indiana iowa kansas kentucky louisiana maine maryland
    massachusetts michigan minnesota mississippi missouri montana nebraska nevada ohio oklahoma oregon
    pennsylvania tennessee texas utah vermont wisconsin wyoming amsterdam athens baghdad baltimore
    bangkok barcelona beijing berlin bombay boston brussels cairo calcutta cambridge chicago constantinople
    delhi detroit dublin edinburgh geneva glasgow istanbul jerusalem lagos lisbon liverpool london madrid
    manchester manhattan melbourne miami montreal moscow mumbai munich naples oxford paris philadelphia prague
    rome seattle seoul shanghai singapore stockholm tokyo toronto vancouver venice vienna warsaw atlantic
    mediterranean pacific alps danube nile rhine sahara thames""")
KINDS_OF_PLACE = word_set("""
    city town village hamlet island isle kingdom land port province realm planet county country capital state
    streets outskirts north south east west shores coast""")
PLACE_PREPOSITIONS = word_set("in into near across through throughout within outside inside beyond via")
PREPOSITIONS = PLACE_PREPOSITIONS | word_set("""
    about above after against among at before behind below beside between by for from of off on onto over
    to toward towards under upon with without""")
DIRECTION_PREPOSITIONS = word_set("at to from toward towards over around reach reached leave left")
TOWARDS_PEOPLE = word_set("""
    talk talks talked talking speak speaks spoke speaking say says said listen listened look looks looked
    looking glance glances glanced stare stares stared smile smiles smiled nod nods nodded turn turns
    turned wave waves waved whisper whispers whispered shout shouted call called explain explained wrote
    write according belongs belonged married letter message note it next close known""")
DONE_TO_PEOPLE = word_set("""
    ask asks asked tell tells told meet meets met see sees saw seen thank thanks thanked greet greets greeted
    kiss kisses kissed hug hugs hugged marry marries married help helps helped follow follows followed""")

ARTICLES = word_set("the a an")
PLURAL_COUNTS = word_set("two three four five six both few many several")
PRONOUNS = word_set("i you he she it we they me him her us them")
DETERMINERS = ARTICLES | word_set(
    "my your his her its our their this that these those some any every each no"
)
AUXILIARIES = word_set("""
    am is are was were be been being has have had do does did can could shall should would might must
    isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't can't cannot couldn't won't
    wouldn't shouldn't ain't""")
FUNCTION_WORDS = (
    PRONOUNS
    | DETERMINERS
    | AUXILIARIES
    | PLACE_PREPOSITIONS
    | word_set("""
    about above after again against all along already also although always among and another anyone anything
    around as at away back because before behind below beside besides between both but by despite down during
    either else even ever everybody everyone everything except finally for from hello here hey hi how however
    if indeed instead just later let like many maybe meanwhile more most much neither never next nobody none nor not
    nothing now of off oh ok okay on once one only onto or other others out over perhaps please several since
    so somebody someone something sometimes soon sorry still such suddenly than thanks then there therefore
    though thus till to today together tomorrow tonight too toward towards under unless unlike until up upon
    very well what whatever when whenever where whether which while who whoever whom whose why with without
    yeah yes yesterday yet two three four five six seven eight nine ten thee thou thy ye o""")
)
# How link labels, buttons and headings begin.
LABEL_WORDS = word_set("""
    accept act approach ask attack begin buy call cancel chapter check choose click climb close confront
    continue decline enter episode escape examine exit explore fight find finish flee follow get give go help hide
    ignore inspect inventory investigate join leave listen load look meet menu move open option page part pick
    play press proceed question quit read refuse restart retry return run save scene search see select send
    settings show skip speak start stay step stop submit take talk tell thank try turn undo use view visit
    wait walk""")
SPEECH_VERBS = word_set("""
    said says asked asks replied replies answered answers whispered whispers muttered mutters murmured murmurs
    shouted shouts cried cries yelled yells exclaimed exclaims snapped snaps laughed laughs sighed sighs nodded
    nods smiled smiles grinned grins shrugged shrugs frowned frowns agreed agrees insisted insists explained
    explains remarked wondered wonders thinks knew knows told tells spoke speaks chuckled chuckles
    dit dijo disse sagte fragte preguntó demanda сказал сказала спросил спросила""")
# Someone can do these without being there.
UNSEEN_VERBS = word_set("knew knows thinks told tells wondered wonders agreed insisted")
# "Said the Mole" shows a speaker, where "knew the Downs" does not.
QUOTING_VERBS = word_set(
    "said says cried cries replied replies whispered whispers shouted shouts muttered mutters dit dijo disse sagte"
)
IRREGULAR_PASTS = word_set("""
    arose ate awoke bade became began bent bit bled blew bore bought broke brought built burst came caught chose
    clung crept cut dealt drank drew drove dug fed fell felt fled flew flung forbade forgave forgot fought found froze
    gave got grew heard held hid hit hung kept knelt laid lay leant leapt led left let lit lost made meant met paid
    put ran rang read rode rose sang sank sat saw sent set shook shot shrank shut slept slid sold sought spat sped
    spent sprang spun stole stood strode struck stuck swam swept swore swung taught thought threw thrust took tore
    trod understood went wept withdrew woke won wore wrote wrung""")
# "Tell Maren Osric is here" holds two names.
TWO_OBJECT_VERBS = word_set(
    "tell tells told telling give gives gave show shows showed assured warned promised"
)
# Names that may also open a sentence as verbs: "Will you?", "Mark my words".
VERB_NAMES = word_set(
    "will may mark hope bill grant chase rob pat sue hunt cook pierce trace guard wait drew"
)

MONTH_NAMES = word_set("april may june august")
WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
NOT_NAMES = (
    MONTH_NAMES
    | WEEKDAYS
    | word_set("""
    january february march july september october november december
    christmas easter halloween thanksgiving sabbath god gods christ jesus heaven
    heavens hell internet wifi north south east west northern southern eastern western
    african american arab arabic asian australian british canadian catholic chinese christian czech danish
    dutch egyptian english european french gaelic german gothic
    greek hebrew hindu indian irish italian japanese jewish korean latin mexican muslim norse persian polish
    portuguese protestant puritan roman russian scotch scots scottish spanish swedish swiss thai turkish
    victorian welsh""")
)
INTERJECTIONS = word_set("""
    woah whoah alright ack ahem argh sheesh wha aargh blah
    bleh dammit damnit duh eek erm gah geez gotcha heh hmph humph huh jeez meh nah nope oi oof ooh oops ow
    phew psst pfft tsk ugh uh uhm um umm welp whelp yay yeesh yikes yo c'mon lemme gimme dunno kinda sorta
    y'all y'know tis twas aye nay ah aha ha haha hah hm mhm mm sh""")

# Given names that a dictionary also has as words.
GIVEN_NAMES = word_set("""
    amber art ash basil bill bob buck carol chuck cliff daisy dawn dick don earl ember eve faith fern frank
    gene ginger grace grant guy hank harry hazel heather holly hope iris ivy jack jade jasmine jasper jay
    jean jenny jimmy joe john josh joy ken kit kitty lance lily mark martin matt max may mike miles molly
    nick olive pat pearl penny peter pip poppy raven ray reed rob robin rose rosemary rowan ruby sage sally
    sue ted terry tom tony victor violet will willow wren""")

FOREIGN_FUNCTION_WORDS = word_set("""
    alors après avec cette dans elle elles mais nous pour puis quand vous ahora cuando ella ellos entonces
    esta este para pero allora quando questo então depois aber dann doch eine nach nein wenn когда она они
    потом это""")
GERMAN_DETERMINERS = word_set("""
    der die das den dem des ein eine einen einem einer eines im am zum zur vom ins beim kein keine mein meine
    dein deine sein seine seinen seinem seiner ihre ihren ihrem ihrer diese dieser dieses diesem""")

ADJECTIVE_ENDING = re.compile(r".{3}(?:ian|ean|ese|ish|ic|ist|esque)s?$")
_AFFIXED = re.compile(
    r"(?:un|re|non|mis|over|under|half)?(.{4,}?)(?:ly|ness|less|ing|ed|ish|ful|able|like|s)?"
)
_DRAWN_OUT = re.compile(r"(.)\1\1|^[^aeiouy]+$|^[aehmouw]+h$|^(?:h[aeo]+){2,}")


def _bundled(name: str) -> str:
    return gzip.decompress((files(__package__) / "english" / f"{name}.txt.gz").read_bytes()).decode()


@cache
def _english() -> frozenset[str]:
    return word_set(_bundled("words"))


@cache
def census_names() -> dict[str, str]:
    """Return common given names, each with "he", "she" or "-"."""
    return dict(map(str.split, _bundled("given_names").splitlines()))


def is_english(word: str) -> bool:
    """Whether a dictionary has this lower-case word. It has "rose" and "harry", but not "margaret"."""
    return word in _english() or word in FUNCTION_WORDS


def looks_english(word: str) -> bool:
    """Whether a word is English, made from English ("unhurriedly", "half-lit") or a noise ("aaargh")."""
    if is_english(word) or word in INTERJECTIONS or (word.isascii() and _DRAWN_OUT.search(word)):
        return True
    if "-" in word:
        return all(map(looks_english, word.split("-")))
    if "'" in word and all(len(part) < 2 or is_english(part) for part in word.split("'")):
        return word[:2] != "o'"
    if is_english(word + "g"):
        return word.endswith("in")
    stem = _AFFIXED.fullmatch(word)
    return stem is not None and is_english(stem[1])


def is_nearly_english(word: str) -> bool:
    """Whether a word is two English ones run together, or one with a letter wrong."""
    if len(word) < SHORTEST_NEAR_WORD:
        return False
    cuts = [(word[:n], word[n:]) for n in range(1, len(word))]
    if any(min(len(a), len(b)) > 3 and is_english(a) and is_english(b) for a, b in cuts):
        return True
    return any(is_english(a + c + b[n:]) for a, b in cuts for c in ("", *ascii_lowercase) for n in (0, 1))


def is_verb(word: str) -> bool:
    """Whether a word is probably a finite verb."""
    if word in SPEECH_VERBS or word in IRREGULAR_PASTS or word in AUXILIARIES:
        return True
    return word.endswith(("ed", "s")) and word not in FUNCTION_WORDS and is_english(word)
