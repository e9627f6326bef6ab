"""The macros of Harlowe 3.3, as it compares them: in lower case, without hyphens."""

from storybible.text.lexicon import word_set

MACRO_NAMES = word_set("""
    a abs action after aftererror alert align allpass altered animate append appendwith array assert
    assertexists b4r b4rcolor b4rcolour b4rsize background bg border bordercolor bordercolour bordersize box
    button ceil change charstyle checkbox checkboxfullscreen click clickappend clickgoto clickprepend
    clickreplace clickrerun clickundo collapse color colour complement cond confirm cornerradius cos count css
    currentdate currenttime cyclinglink dataentries datamap datamapaltered datamapentries datamapnames
    datamapvalues datanames datapattern dataset datatype datavalues debug dialog digitformat display dm
    dmaltered dmentries dmnames dmvalues dropdown ds either else elseif enchant enchantin error event
    exclusivity exp find floatbox floor folded font for forceinput forceinputbox forgetundos forgetvisits goto
    gotourl gradient hidden hide history hook hooksnamed hoverstyle hsl hsla iconcounter iconfullscreen
    iconredo iconrestart iconundo if ignore input inputbox interlaced joined lch lcha linestyle link
    linkappend linkfullscreen linkgoto linkrepeat linkreplace linkrerun linkreveal linkrevealgoto linkshow
    linkstorylet linkstyle linkundo live loadgame log log10 log2 loop lowercase lowerfirst macro max metadata
    meter min mix mockturns mockvisits monthday more mouseout mouseoutappend mouseoutgoto mouseoutprepend
    mouseoutreplace mouseoutundo mouseover mouseoverappend mouseovergoto mouseoverprepend mouseoverreplace
    mouseoverundo move nonepass nth num number opacity openstorylets openurl out outdata output outputdata p
    pageurl palette partial pass passage passages pattern patternbefore patterneither patternins
    patterninsensitive patternmany patternnot patternnotbefore patternopt patternoptional patternstart pbefore
    peither pend permutations pins pinsensitive plural pmany pnot pnotbefore popt poptional pow prepend
    prependwith print prompt pstart put random range redirect reload repeated replace replaced replacewith
    rerun restart reversed rgb rgba rotated rotatedto round savedgames savegame scroll seed seqlink
    sequencelink set show shuffled sign sin size somepass sorted source split splitted sqrt stop storylet str
    strfind string stringfind stringnth stringrepeated stringreplaced stringreversed stripes strnth
    strrepeated strreplaced strreversed subarray substring t8n t8narrive t8ndelay t8ndepart t8nskip t8ntime
    tan testfalse testtrue text textcolor textcolour textindent textrotate textrotatex textrotatey textrotatez
    textsize textstyle transition transitionarrive transitiondelay transitiondepart transitionskip
    transitiontime trimmed trunc undo unique unless unpack uppercase upperfirst urgency v6m v6mprint v6msource
    verbatim verbatimprint verbatimsource visited weekday words""")
