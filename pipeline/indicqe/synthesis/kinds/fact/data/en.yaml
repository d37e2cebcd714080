# All lists in this directory are model-written. Every key is optional in other languages' files.
# Spaces separate entries, `_` is a space, `/` joins a pair, and `|` joins the forms of one word.
negation:
  # Regular expressions. `<` and `>` are word boundaries, and `¶` is the end of a clause.
  # `pattern` finds negations; `add` and `remove` are substitutions, in order of precedence.
  # Other languages also have `endings`: affirmative/negative pairs, used in both directions.
  pattern: (?i)<(?:not|no|never|cannot|nobody|nothing|none|neither|nor|nowhere)>|n['’]t>
  add:
    - ['<can>', 'cannot']
    - ['<([Tt]here (?:is|are|was|were)) (?:an?|some|many|several)>', '\1 no']
    - ['(?<!^)<(is|are|was|were|am|will|would|should|could|must|may|might|shall)(?: also)?(?= )', '\1 not']
    - ['<(has|have|had)(?: also| already)?(?= (?:\w+ed|been|made|taken|given|become|done|come|seen|shown|won)>)', '\1 not']
    - ['(?<=\b(?:I|[Ww]e|[Tt]hey|[Yy]ou) )(have|want|need|know|think|believe|like|hope|see|get|feel)(?= (?:an?|to|the|that)>)', 'do not \1']
  remove:
    - ["<(?:cannot|can['’]t)>", 'can']
    - ["<won['’]t>", 'will']
    - ["(?i)<(is|are|was|were|has|have|had|would|should|could|must|do|does|did)n['’]t>", '\1']
    - ['<(?:not yet|not|never|no longer) (?=\w)', '']
    - ['(?i)<(?:nobody|no one)>', 'someone']
    - ['(?i)<nothing>', 'something']
    - ['(?i)<none>', 'all']
    - ['(?i)<no(?= (?!matter|more|less|one)[a-z])', 'some']
  # Rewordings of an added negation. A hash of the replacement assigns each to a split.
  wordings:
    - ['\b(is|are|was|were|has|have|had|do|does|did|would|should|could) not', "\\1n't"]
    - ['\bwill not', "won't"]
    - ['\bcannot', "can't"]
    - ['\bcannot', 'can never']
    - ['\b(is|are|was|were|has|have|had|will|would|should|could|must) not', '\1 never']
    - ['\b(is|are|was|were|will|would|should|could) not', '\1 no longer']
    - ['\b(is|are|was|were) not', '\1 by no means']
    - ['\b(is|are|was|were|will|would) not', '\1 in no way']
    - ['\b(is|are|was|were) not', '\1 not at all']
    - ['\b(has|have|had) not', '\1 not yet']
    - ['\b(has|have|had|is|are|will) not', '\1 still not']
    - ['\bdid not', 'failed to']
    - ['\bdid not', 'refused to']
    - ['\bdid not', 'declined to']
    - ['\bdoes not', 'fails to']
    - ['\bwill not', 'will fail to']

# Closed classes. Every language lists the same members in the same order.
classes:
  numbers: two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty
  ordinals: first second third fourth fifth
  scales: hundred|hundreds thousand|thousands lakh|lakhs crore|crores million|millions billion|billions
  weekdays: monday tuesday wednesday thursday friday saturday sunday
  months: january february march april may june july august september october november december
  durations: minute|minutes hour|hours day|days week|weeks month|months year|years decade|decades
  lengths: >-
    kilometre|kilometres|km|kilometer|kilometers mile|miles|miles|mile|miles
    metre|metres|m|meter|meters foot|feet|ft|foot|feet inch|inches|inches|inch|inches
    centimetre|centimetres|cm|centimeter|centimeters
  amounts: kilogram|kilograms|kg gram|grams tonne|tonnes|tons litre|litres|liters
  currencies: rupee|rupees dollar|dollars euro|euros pound|pounds

# Words before which a clause may start.
conjunctions: and but because while although which when so whereas after if

# Capitalised words that are not names.
titles: >-
  Mr Mrs Shri Smt Sri Sir Prof Hon Excellency Majesty Lord Yojana Abhiyan Pradhan Mantri Sabha Lok
  Rajya Ltd Inc Prime Minister Ministry President Governor Senator Secretary Cabinet Congress
  Parliament Republic Senate Internet God Ji Mission Union Memorandum Democrat Republican Sept Oct

contractions: >-
  is_not/isn't are_not/aren't was_not/wasn't were_not/weren't do_not/don't does_not/doesn't
  did_not/didn't has_not/hasn't have_not/haven't will_not/won't cannot/can't could_not/couldn't
  would_not/wouldn't should_not/shouldn't it_is/it's we_are/we're they_are/they're you_are/you're
  we_will/we'll they_will/they'll there_is/there's

synonyms: >-
  big/large begin/start began/started begins/starts buy/purchase bought/purchased
  helped/assisted often/frequently usually/normally usually/generally quickly/rapidly
  quick/rapid almost/nearly approximately/roughly important/significant
  said/stated showed/demonstrated needed/required
  country/nation countries/nations children/kids maybe/perhaps although/though among/amongst
  towards/toward until/till main/chief mainly/chiefly huge/enormous huge/massive
  happy/glad illness/disease famous/well-known choose/select chose/selected chosen/selected
  tried/attempted try/attempt happened/occurred happen/occur
  area/region areas/regions
  earlier/previously currently/presently finally/eventually completely/entirely especially/particularly
  various/diverse correct/accurate error/mistake errors/mistakes film/movie
  films/movies doctor/physician doctors/physicians photo/picture trip/journey
  allowed/permitted built/constructed build/construct reduce/decrease
  remain/stay remained/stayed seems/appears seemed/appeared
  provided/supplied everyone/everybody someone/somebody nobody/no_one
  impossible/not_possible unable/not_able unknown/not_known unclear/not_clear unlikely/not_likely
  unusual/not_usual illegal/unlawful programme/program centre/center organisation/organization
  percent/per_cent strong/powerful

# Antonym pairs, used in both directions. A hash of each pair assigns it to a split.
antonyms: >-
  good/bad better/worse best/worst big/small bigger/smaller biggest/smallest large/small
  larger/smaller largest/smallest huge/tiny massive/tiny enormous/tiny high/low higher/lower
  highest/lowest long/short longer/shorter longest/shortest tall/short new/old newer/older
  newest/oldest young/old younger/older youngest/oldest modern/ancient modern/traditional early/late
  earlier/later earliest/latest before/after more/less more/fewer most/least many/few
  maximum/minimum major/minor strong/weak stronger/weaker strongest/weakest strongly/weakly
  powerful/powerless rich/poor richer/poorer richest/poorest wealthy/poor easy/difficult easy/hard
  easier/harder simple/complex simple/complicated fast/slow faster/slower fastest/slowest quick/slow
  quickly/slowly rapid/slow rapidly/slowly suddenly/gradually hot/cold warm/cool warmer/colder
  wet/dry heavy/light heavily/lightly thick/thin wide/narrow broad/narrow deep/shallow full/empty
  near/far nearby/distant nearest/farthest inside/outside indoor/outdoor above/below upper/lower
  top/bottom front/rear forward/backward north/south east/west northern/southern eastern/western
  northeast/southwest northwest/southeast first/last next/previous next/last past/future
  former/current initial/final initially/finally always/never often/rarely usually/rarely
  frequently/seldom frequent/rare common/rare commonly/rarely same/different similar/different
  true/false correct/wrong correct/incorrect real/fake natural/artificial positive/negative
  public/private publicly/privately internal/external domestic/foreign local/foreign
  national/international urban/rural global/local formal/informal direct/indirect directly/indirectly
  possible/impossible likely/unlikely able/unable legal/illegal legally/illegally known/unknown
  safe/dangerous safe/unsafe safer/riskier secure/insecure happy/sad happy/unhappy glad/sorry
  pleased/disappointed delighted/disappointed proud/ashamed important/unimportant important/trivial
  significant/insignificant significantly/slightly necessary/unnecessary essential/optional
  mandatory/voluntary compulsory/optional useful/useless helpful/harmful beneficial/harmful
  effective/ineffective efficient/inefficient successful/unsuccessful successfully/unsuccessfully
  available/unavailable popular/unpopular famous/unknown usual/unusual normal/abnormal
  regular/irregular stable/unstable certain/uncertain clear/unclear clearly/vaguely visible/invisible
  fair/unfair equal/unequal honest/dishonest honest/corrupt guilty/innocent alive/dead healthy/sick
  healthy/unhealthy clean/dirty cheap/expensive cheaper/costlier affordable/unaffordable
  permanent/temporary permanently/temporarily active/inactive complete/incomplete completely/partly
  fully/partially entirely/partly dependent/independent adequate/inadequate sufficient/insufficient
  appropriate/inappropriate acceptable/unacceptable comfortable/uncomfortable aware/unaware
  willing/unwilling expected/unexpected limited/unlimited official/unofficial reliable/unreliable
  responsible/irresponsible relevant/irrelevant accurate/inaccurate friendly/hostile peaceful/violent
  calm/angry quiet/noisy loud/quiet bright/dark black/white soft/hard smooth/rough sweet/bitter
  beautiful/ugly wonderful/terrible excellent/terrible great/terrible interesting/boring
  serious/minor severe/mild strict/lenient brave/cowardly wise/foolish smart/stupid polite/rude
  careful/careless carefully/carelessly optimistic/pessimistic confident/doubtful lucky/unlucky
  fortunately/unfortunately together/separately united/divided senior/junior superior/inferior
  male/female men/women man/woman everyone/nobody everything/nothing everywhere/nowhere
  yesterday/tomorrow present/absent special/ordinary unique/common specific/general
  transparent/opaque inclusive/exclusive sustainable/unsustainable skilled/unskilled
  employed/unemployed married/unmarried educated/uneducated developed/undeveloped online/offline
  mental/physical wild/tame easily/hardly peace/war love/hatred life/death growth/decline
  development/decline progress/decline prosperity/poverty wealth/poverty happiness/sorrow joy/grief
  hope/despair courage/fear trust/distrust confidence/doubt safety/danger security/insecurity
  health/illness presence/absence shortage/abundance lack/abundance supply/demand truth/falsehood
  justice/injustice freedom/slavery independence/dependence unity/division cooperation/conflict
  support/opposition respect/contempt knowledge/ignorance employment/unemployment
  stability/instability equality/inequality ability/inability violence/peace honesty/corruption
  income/expenditure construction/demolition creation/destruction approval/rejection heat/cold
  cleanliness/filth pride/shame praise/criticism optimism/pessimism
antonym_nouns: >-
  success/failure victory/defeat winner/loser profit/loss benefit/drawback advantage/disadvantage
  strength/weakness friend/enemy ally/enemy supporter/opponent majority/minority problem/solution
  question/answer opportunity/threat agreement/disagreement improvement/deterioration
  reduction/increase arrival/departure entrance/exit beginning/end birth/death morning/evening
  day/night summer/winter boy/girl father/mother son/daughter brother/sister husband/wife king/queen
  buyer/seller teacher/student employer/employee producer/consumer village/city reward/punishment
  asset/liability surplus/deficit ancestor/descendant host/guest increase/decrease rise/fall
  import/export gain/loss win/defeat
antonym_verbs: >-
  increase/decrease increase/reduce rise/fall raise/lower grow/shrink expand/shrink improve/worsen
  enhance/diminish boost/weaken strengthen/weaken accelerate/slow extend/shorten win/lose gain/lose
  find/lose succeed/fail pass/fail accept/reject approve/reject agree/disagree agree/refuse
  allow/forbid allow/ban permit/prohibit enable/prevent admit/deny confirm/deny support/oppose
  promote/discourage encourage/discourage help/hinder protect/endanger attack/defend praise/criticize
  appreciate/criticise welcome/condemn thank/blame love/hate like/dislike respect/insult
  believe/doubt remember/forget include/exclude add/remove open/close start/stop begin/end
  start/finish continue/stop launch/cancel create/destroy build/demolish establish/abolish
  appear/disappear arrive/depart enter/leave join/quit come/go buy/sell import/export
  send/receive lend/borrow earn/spend save/waste push/pull ask/answer teach/learn live/die
  survive/perish kill/save arrest/release hire/fire appoint/dismiss reveal/conceal
  connect/disconnect unite/divide combine/separate attract/repel obey/violate
  simplify/complicate laugh/cry repair/damage benefit/suffer convict/acquit tighten/loosen
  maximize/minimize freeze/melt cause/prevent provide/withhold

# Verbs whose forms are known, besides those in `antonym_verbs`.
irregular_verbs: >-
  rise/rose/risen fall/fell/fallen grow/grew/grown shrink/shrank/shrunk win/won lose/lost find/found
  forbid/forbade/forbidden forget/forgot/forgotten begin/began/begun build/built leave/left quit/quit
  come/came/come go/went/gone buy/bought sell/sold give/gave/given take/took/taken send/sent
  lend/lent spend/spent teach/taught show/showed/shown hide/hid/hidden freeze/froze/frozen
  withhold/withheld say/said tell/told make/made get/got know/knew/known think/thought see/saw/seen
  feel/felt mean/meant keep/kept hold/held meet/met pay/paid speak/spoke/spoken write/wrote/written
  become/became/become bring/brought lead/led run/ran/run understand/understood hear/heard
  choose/chose/chosen eat/ate/eaten do/did/done agree/agreed disagree/disagreed repel/repelled
regular_verbs: >-
  want need use work play call try seem look move change happen exist require matter mention expect
  report announce claim explain state visit decide offer sign discuss express address attend
  describe suggest respond comment return reach consider contain involve affect cover carry serve
  note urge review inaugurate congratulate greet assure invite declare discover identify apply care
