# Model-written and model-labelled. It shows that the pipeline works, and nothing else.
train:
  - src: "The library opens at nine on Sundays."
    ref: "પુસ્તકાલય રવિવારે નવ વાગ્યે ખૂલે છે."
    translations:
      - mt: "પુસ્તકાલય ⟦શનિવારે|mistranslation|high⟧ ⟦નવા|mistranslation|medium⟧ વાગ્યે ખૂલે છે."
        da: 0.49
      - mt: "રવિવારના દિવસે પુસ્તકાલય નવ વાગે ખૂલે છે."
        da: 0.96
      - mt: "⟦લાઇબ્રેરી|transliteration|very_low⟧ રવિવારે નવ વાગ્યે ખૂલે ⟦છો|grammar|medium⟧."
        da: 0.75
  - src: "Heavy rain damaged the wheat crop in three districts."
    ref: "ભારે વરસાદથી ત્રણ જિલ્લામાં ઘઉંના પાકને નુકસાન થયું."
    translations:
      - mt: "ભારે વરસાદે ત્રણ જિલ્લાઓમાં ઘઉંના પાકને નુકસાન પહોંચાડ્યું."
        da: 0.94
      - mt: "ભારે વરસાદથી ત્રણ ⟦તાલુકામાં|terminology|medium⟧ ઘઉંના પાકને ⟦ફાયદો થયો|mistranslation|very_high⟧."
        da: 0.25
      - mt: "ભારે વરસાદથી ઘઉંના પાકને ⟦નુક્શાન|spelling|very_low⟧ ⟦થઈ|grammar|medium⟧."
        omitted: {"in three districts": medium}
        da: 0.62
  - src: "Farmers are waiting for a better price for their cotton."
    ref: "ખેડૂતો તેમના કપાસના વધુ સારા ભાવની રાહ જોઈ રહ્યા છે."
    translations:
      - mt: "ખેડૂતો તેમના ⟦સુતરાઉ કાપડના|terminology|high⟧ વધુ સારા ભાવની રાહ જોઈ ⟦રહી|grammar|medium⟧ છે."
        da: 0.53
      - mt: "⟦ફાર્મર્સ|transliteration|medium⟧ તેમના કપાસના વધુ સારા ભાવની રાહ જોઈ રહ્યા છે."
        da: 0.77
      - mt: "ખેડૂતો વધુ સારા ⟦ઇનામની|mistranslation|high⟧ રાહ જોઈ રહ્યા છે."
        omitted: {"for their cotton": high}
        da: 0.34
  - src: "Applicants must attach two photographs to the form."
    ref: "અરજદારોએ ફોર્મ સાથે બે ફોટા જોડવા ફરજિયાત છે."
    translations:
      - mt: "અરજી કરનારાઓએ ફોર્મ સાથે બે ફોટા અવશ્ય જોડવા પડશે."
        da: 0.92
      - mt: "અરજદારોએ ⟦આકાર|terminology|high⟧ સાથે બે ફોટા જોડવા ⟦મરજિયાત|mistranslation|very_high⟧ છે."
        da: 0.30
      - mt: "⟦અરજદારો|grammar|low⟧ ફોર્મ સાથે બે ⟦રંગીન|addition|medium⟧ ફોટા જોડવા ફરજિયાત છે."
        da: 0.66
  - src: "The old bridge is closed to heavy vehicles."
    ref: "જૂનો પુલ ભારે વાહનો માટે બંધ છે."
    translations:
      - mt: "⟦વૃદ્ધ|mistranslation|medium⟧ પુલ ભારે વાહનોની ⟦નજીક|mistranslation|very_high⟧ છે."
        da: 0.20
      - mt: "⟦જૂની|grammar|medium⟧ પુલ ⟦હેવી|transliteration|low⟧ વાહનો માટે બંધ છે."
        da: 0.74
      - mt: "જૂના પુલ પર ભારે વાહનોની અવરજવર બંધ છે."
        da: 0.97
  - src: "Has your father's fever come down since yesterday?"
    ref: "શું ગઈકાલથી તમારા પિતાનો તાવ ઊતર્યો છે?"
    translations:
      - mt: "શું ⟦આવતીકાલથી|mistranslation|high⟧ તમારા ⟦પિતાની|grammar|low⟧ તાવ ઊતર્યો છે?"
        da: 0.57
      - mt: "શું ગઈકાલથી તમારા પિતાનો ⟦જ્વર|style|low⟧ ઊતર્યો છે?"
        da: 0.83
      - mt: "શું તમારા ⟦ભાઈનો|mistranslation|high⟧ ⟦fever|untranslated|medium⟧ ઊતર્યો છે?"
        omitted: {"since yesterday": low}
        da: 0.45
  - src: "Meena bought two kilos of onions from the corner shop."
    ref: "મીનાએ ખૂણા પરની દુકાનેથી બે કિલો ડુંગળી ખરીદી."
    translations:
      - mt: "મીનાએ નાકા પરની દુકાનમાંથી બે કિલો ડુંગળી લીધી."
        da: 0.95
      - mt: "મીનાએ ખૂણા પરની દુકાનેથી બે ⟦લિટર|terminology|high⟧ ડુંગળી ⟦વેચી|mistranslation|very_high⟧."
        da: 0.23
      - mt: "⟦મીના|grammar|medium⟧ ⟦દૂકાનેથી|spelling|very_low⟧ બે કિલો ડુંગળી ખરીદી."
        omitted: {"corner": low}
        da: 0.69
  - src: "The factory will employ four hundred local workers."
    ref: "કારખાનું ચારસો સ્થાનિક કામદારોને રોજગાર આપશે."
    translations:
      - mt: "કારખાનું ⟦ચાલીસ|mistranslation|high⟧ કામદારોને રોજગાર આપશે."
        omitted: {"local": medium}
        da: 0.48
      - mt: "કારખાનું ચારસો ⟦લોકલ|transliteration|low⟧ કામદારોને રોજગાર ⟦આપીશ|grammar|medium⟧."
        da: 0.72
      - mt: "કારખાનું ચારસો ⟦સ્થાનીક|spelling|very_low⟧ કામદારોને નોકરી આપશે."
        da: 0.88
  - src: "The minister promised clean drinking water for every village."
    ref: "મંત્રીએ દરેક ગામને પીવાનું શુદ્ધ પાણી આપવાનું વચન આપ્યું."
    translations:
      - mt: "પ્રધાને દરેક ગામ માટે પીવાના ચોખ્ખા પાણીનું વચન આપ્યું."
        da: 0.93
      - mt: "⟦પાદરીએ|terminology|high⟧ દરેક ⟦શહેરને|mistranslation|high⟧ પીવાનું શુદ્ધ પાણી આપવાનું વચન ⟦આપી|grammar|low⟧."
        da: 0.37
      - mt: "મંત્રીએ દરેક ગામને પીવાનું પાણી ⟦અને વીજળી|addition|high⟧ આપવાનું વચન આપ્યું."
        omitted: {"clean": low}
        da: 0.59
  - src: "We missed the last bus and walked home."
    ref: "અમે છેલ્લી બસ ચૂકી ગયા અને ચાલીને ઘરે ગયા."
    translations:
      - mt: "અમે છેલ્લી બસને ⟦યાદ કરી|mistranslation|very_high⟧ અને ⟦દોડીને|mistranslation|medium⟧ ઘરે ગયા."
        da: 0.28
      - mt: "અમારી છેલ્લી બસ છૂટી ગઈ અને અમે ચાલતા ઘરે ગયા."
        da: 0.96
      - mt: "અમે ⟦છેલ્લો|grammar|low⟧ બસ ચૂકી ⟦ગયો|grammar|medium⟧ અને ચાલીને ઘરે ગયા."
        da: 0.70
  - src: "Why did you not come to school on Monday?"
    ref: "તમે સોમવારે શાળાએ કેમ ન આવ્યા?"
    translations:
      - mt: "તમે સોમવારે શાળાએ કેમ આવ્યા?"
        omitted: {"not": very_high}
        da: 0.19
      - mt: "તમે ⟦સોમવરે|spelling|low⟧ ⟦શાળા|grammar|low⟧ કેમ ન આવ્યા?"
        da: 0.78
      - mt: "તમે ⟦મંગળવારે|mistranslation|high⟧ શાળાએ કેમ ન આવ્યા?"
        da: 0.52
  - src: "Ravi wants to start his own business after college."
    ref: "રવિ કૉલેજ પછી પોતાનો ધંધો શરૂ કરવા માંગે છે."
    translations:
      - mt: "કૉલેજ પછી રવિને પોતાનો વ્યવસાય શરૂ કરવો છે."
        da: 0.98
      - mt: "રવિ કૉલેજ પછી ⟦પોતાની|grammar|medium⟧ ⟦બિઝનેસ|transliteration|very_low⟧ શરૂ કરવા માંગે છે."
        da: 0.76
      - mt: "રવિ ⟦શાળા|terminology|medium⟧ પછી પોતાનો ધંધો ⟦બંધ|mistranslation|very_high⟧ કરવા માંગે છે."
        da: 0.26
dev:
  - src: "The hospital urgently needs blood donors this week."
    ref: "હૉસ્પિટલને આ અઠવાડિયે રક્તદાતાઓની તાત્કાલિક જરૂર છે."
    translations:
      - mt: "હૉસ્પિટલને આ ⟦મહિને|mistranslation|medium⟧ ⟦અંગદાતાઓની|terminology|high⟧ તાત્કાલિક જરૂર છે."
        da: 0.44
      - mt: "આ સપ્તાહે હૉસ્પિટલને તાકીદે રક્તદાતાઓ જોઈએ છે."
        da: 0.94
      - mt: "⟦હૉસ્પિટલ|grammar|low⟧ આ અઠવાડિયે રક્તદાતાઓની જરૂર છે."
        omitted: {"urgently": medium}
        da: 0.67
  - src: "She forgot her umbrella in the office again."
    ref: "તે ફરીથી પોતાની છત્રી ઑફિસમાં ભૂલી ગઈ."
    translations:
      - mt: "તે ફરીથી પોતાની ⟦અમ્બ્રેલા|transliteration|medium⟧ ઑફિસમાં ભૂલી ગઈ."
        da: 0.73
      - mt: "તે ફરીથી પોતાની ⟦ચાવી|mistranslation|very_high⟧ ઑફિસમાં ભૂલી ⟦ગયો|grammar|medium⟧."
        da: 0.36
      - mt: "તે ⟦પુનશ્ચ|style|low⟧ પોતાની છત્રી ઑફિસમાં ભૂલી ગઈ."
        da: 0.85
  - src: "Milk prices will rise by two rupees from tomorrow."
    ref: "આવતીકાલથી દૂધના ભાવમાં બે રૂપિયાનો વધારો થશે."
    translations:
      - mt: "કાલથી દૂધના ભાવ બે રૂપિયા વધશે."
        da: 0.97
      - mt: "દૂધના ભાવમાં બે રૂપિયાનો ⟦ઘટાડો|mistranslation|very_high⟧ થશે."
        omitted: {"from tomorrow": medium}
        da: 0.22
      - mt: "આવતીકાલથી ⟦દુધના|spelling|very_low⟧ ભાવમાં બે ⟦ટકાનો|terminology|high⟧ વધારો થશે."
        da: 0.58
  - src: "Can we reach the village before sunset?"
    ref: "શું આપણે સૂર્યાસ્ત પહેલાં ગામ પહોંચી શકીશું?"
    translations:
      - mt: "શું આપણે સૂર્યાસ્ત ⟦પછી|mistranslation|high⟧ ગામ પહોંચી ⟦શકશો|grammar|medium⟧?"
        da: 0.46
      - mt: "શું આપણે ⟦sunset|untranslated|medium⟧ પહેલાં ગામ પહોંચી શકીશું?"
        da: 0.71
      - mt: "શું આપણે સૂર્યાસ્ત પહેલાં ⟦ગાડીમાં|addition|medium⟧ ગામ પહોંચી શકીશું?"
        da: 0.77
test:
  - src: "The train to Delhi is running two hours late."
    ref: "દિલ્હી જતી ટ્રેન બે કલાક મોડી ચાલી રહી છે."
    translations:
      - mt: "દિલ્હીની ટ્રેન બે કલાક મોડી છે."
        da: 0.95
      - mt: "દિલ્હી ⟦જતો|grammar|low⟧ ટ્રેન બે ⟦મિનિટ|mistranslation|high⟧ ⟦વહેલી|mistranslation|very_high⟧ ચાલી રહી છે."
        da: 0.29
      - mt: "ટ્રેન બે કલાક ⟦લેટ|transliteration|very_low⟧ ચાલી રહી છે."
        omitted: {"to Delhi": high}
        da: 0.65
  - src: "Children under five will get the vaccine free of cost."
    ref: "પાંચ વર્ષથી નાનાં બાળકોને રસી મફત મળશે."
    translations:
      - mt: "પાંચ વર્ષથી નાનાં બાળકોને ⟦ગોળી|terminology|high⟧ મફત ⟦મળ્યો|grammar|medium⟧."
        da: 0.50
      - mt: "પાંચ વર્ષથી ઓછી ઉંમરનાં બાળકોને વિના મૂલ્યે રસી અપાશે."
        da: 0.93
      - mt: "પાંચ વર્ષથી ⟦મોટાં|mistranslation|very_high⟧ બાળકોને રસી મળશે."
        omitted: {"free of cost": high}
        da: 0.33
  - src: "Did you lock the door before going out?"
    ref: "શું તમે બહાર જતાં પહેલાં દરવાજાને તાળું માર્યું હતું?"
    translations:
      - mt: "શું તમે બહાર જતાં પહેલાં દરવાજાને ⟦તાલું|spelling|low⟧ ⟦માર્યો હતો|grammar|medium⟧?"
        da: 0.75
      - mt: "શું તમે બહાર જતાં પહેલાં ⟦બારીને|mistranslation|high⟧ તાળું માર્યું હતું?"
        da: 0.42
      - mt: "શું તમે ⟦બહિર્ગમન પૂર્વે|style|low⟧ દરવાજાને તાળું માર્યું હતું?"
        da: 0.84
  - src: "The river flooded several villages on Tuesday night."
    ref: "મંગળવારે રાત્રે નદીના પૂરમાં ઘણાં ગામો ડૂબી ગયાં."
    translations:
      - mt: "મંગળવારની રાતે નદીનાં પૂરનાં પાણી અનેક ગામોમાં ફરી વળ્યાં."
        da: 0.92
      - mt: "મંગળવારે ⟦સવારે|mistranslation|medium⟧ ⟦નહેરના|terminology|medium⟧ પૂરમાં ⟦સાત|mistranslation|high⟧ ગામો ડૂબી ⟦ગયો|grammar|low⟧."
        da: 0.39
      - mt: "મંગળવારે રાત્રે નદીના ⟦ફ્લડમાં|transliteration|medium⟧ ઘણાં ⟦નાનાં|addition|low⟧ ગામો ડૂબી ગયાં."
        da: 0.68
  - src: "My brother does not drink tea with sugar."
    ref: "મારો ભાઈ ખાંડવાળી ચા પીતો નથી."
    translations:
      - mt: "⟦મારી|grammar|medium⟧ ભાઈ ખાંડવાળી ચા ⟦પીતી|grammar|medium⟧ નથી."
        da: 0.71
      - mt: "મારો ભાઈ ખાંડવાળી ⟦કૉફી|mistranslation|high⟧ ⟦પીએ છે|mistranslation|very_high⟧."
        da: 0.15
      - mt: "મારો ભાઈ ચા પીતો નથી."
        omitted: {"with sugar": high}
        da: 0.55
