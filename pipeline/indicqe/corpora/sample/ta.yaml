# Model-written and model-labelled. It shows that the pipeline works, and nothing else.
train:
  - src: "Heavy rain damaged the wheat crop in three districts."
    ref: "கனமழையால் மூன்று மாவட்டங்களில் கோதுமைப் பயிர் சேதமடைந்தது."
    translations:
      - mt: "பலத்த மழை மூன்று மாவட்டங்களில் கோதுமைப் பயிரைச் சேதப்படுத்தியது."
        da: 0.95
      - mt: "கனமழையால் மூன்று ⟦மாநிலங்களில்|terminology|high⟧ ⟦நெல்|mistranslation|high⟧ பயிர் சேதமடைந்தது."
        da: 0.44
      - mt: "கனமழையால் கோதுமைப் பயிர் ⟦சேதமடைந்தார்|grammar|medium⟧."
        omitted: {"in three districts": medium}
        da: 0.60
  - src: "How much does a ticket to Jaipur cost?"
    ref: "ஜெய்ப்பூருக்கு ஒரு பயணச்சீட்டின் விலை எவ்வளவு?"
    translations:
      - mt: "⟦ஜோத்பூருக்கு|mistranslation|very_high⟧ ஒரு பயணச்சீட்டின் ⟦விளை|spelling|low⟧ எவ்வளவு?"
        da: 0.38
      - mt: "ஜெய்ப்பூர் செல்ல பயணச்சீட்டுக்கு எவ்வளவு ஆகும்?"
        da: 0.97
      - mt: "ஜெய்ப்பூருக்கு ஒரு ⟦பயணச்சீட்டை|grammar|medium⟧ ⟦பிரைஸ்|transliteration|low⟧ எவ்வளவு?"
        da: 0.73
  - src: "Please switch off the fan before leaving the room."
    ref: "அறையை விட்டு வெளியேறும் முன் தயவுசெய்து மின்விசிறியை அணைக்கவும்."
    translations:
      - mt: "அறையை விட்டு ⟦வெளியேறிய பின்|mistranslation|high⟧ தயவுசெய்து ⟦ரசிகரை|mistranslation|very_high⟧ அணைக்கவும்."
        da: 0.19
      - mt: "⟦அறை|grammar|low⟧ விட்டு வெளியேறும் முன் தயவுசெய்து ⟦ஃபேனை|transliteration|low⟧ அணைக்கவும்."
        da: 0.76
      - mt: "அறையை விட்டு வெளியேறும் முன் மின்விசிறியை ⟦அணைச்சுடு|style|low⟧."
        omitted: {"Please": very_low}
        da: 0.80
  - src: "Our team won the final match by five wickets."
    ref: "எங்கள் அணி இறுதிப் போட்டியில் ஐந்து விக்கெட் வித்தியாசத்தில் வென்றது."
    translations:
      - mt: "இறுதி ஆட்டத்தை எங்கள் அணி ஐந்து விக்கெட் வித்தியாசத்தில் வென்றது."
        da: 0.94
      - mt: "எங்கள் அணி இறுதிப் போட்டியில் ஐந்து ⟦ஓட்டங்கள்|terminology|high⟧ வித்தியாசத்தில் ⟦தோற்றது|mistranslation|very_high⟧."
        da: 0.18
      - mt: "எங்கள் அணி இறுதிப் போட்டியில் ⟦வென்றான்|grammar|medium⟧."
        omitted: {"by five wickets": medium}
        da: 0.63
  - src: "Applicants must attach two photographs to the form."
    ref: "விண்ணப்பதாரர்கள் படிவத்துடன் இரண்டு புகைப்படங்களை இணைக்க வேண்டும்."
    translations:
      - mt: "விண்ணப்பதாரர்கள் ⟦வடிவத்துடன்|terminology|high⟧ இரண்டு புகைப்படங்களை ⟦இணைக்கலாம்|mistranslation|medium⟧."
        da: 0.50
      - mt: "⟦விண்ணப்பதாரர்களை|grammar|medium⟧ படிவத்துடன் இரண்டு ⟦வண்ண|addition|low⟧ புகைப்படங்களை இணைக்க வேண்டும்."
        da: 0.69
      - mt: "விண்ணப்பிப்பவர்கள் இரு புகைப்படங்களைப் படிவத்தில் கட்டாயம் இணைக்க வேண்டும்."
        da: 0.96
  - src: "Fishermen were warned not to go to sea today."
    ref: "இன்று கடலுக்குச் செல்ல வேண்டாம் என்று மீனவர்கள் எச்சரிக்கப்பட்டனர்."
    translations:
      - mt: "⟦நாளை|mistranslation|high⟧ கடலுக்குச் செல்ல ⟦வேண்டும்|mistranslation|very_high⟧ என்று மீனவர்கள் எச்சரிக்கப்பட்டனர்."
        da: 0.15
      - mt: "கடலுக்குச் செல்ல வேண்டாம் என்று ⟦மாலுமிகள்|terminology|high⟧ எச்சரிக்கப்பட்டனர்."
        omitted: {"today": medium}
        da: 0.55
      - mt: "இன்று கடலுக்குச் செல்ல வேண்டாம் என்று மீனவர்கள் ⟦எச்சரிக்கப்பட்டது|grammar|medium⟧."
        da: 0.79
  - src: "The factory will employ four hundred local workers."
    ref: "தொழிற்சாலை நானூறு உள்ளூர்த் தொழிலாளர்களுக்கு வேலை வழங்கும்."
    translations:
      - mt: "அந்த ஆலை உள்ளூர்த் தொழிலாளர்கள் நானூறு பேரை வேலைக்கு அமர்த்தும்."
        da: 0.93
      - mt: "தொழிற்சாலை ⟦நாற்பது|mistranslation|high⟧ ⟦லோக்கல்|transliteration|low⟧ தொழிலாளர்களுக்கு வேலை ⟦வழங்கியது|grammar|medium⟧."
        da: 0.43
      - mt: "தொழிற்சாலை நானூறு தொழிலாளர்களுக்கு வேலை ⟦வளங்கும்|spelling|low⟧."
        omitted: {"local": medium}
        da: 0.71
  - src: "Grandmother tells us a new story every night."
    ref: "பாட்டி ஒவ்வொரு இரவும் எங்களுக்கு ஒரு புதிய கதை சொல்கிறார்."
    translations:
      - mt: "⟦அத்தை|mistranslation|high⟧ ஒவ்வொரு இரவும் எங்களுக்கு ஒரு ⟦பழைய|mistranslation|high⟧ கதை சொல்கிறார்."
        da: 0.35
      - mt: "பாட்டி ஒவ்வொரு இரவும் எங்களுக்கு ஒரு புதிய ⟦story|untranslated|medium⟧ ⟦சொல்கிறேன்|grammar|medium⟧."
        da: 0.66
      - mt: "பாட்டி ஒவ்வொரு இரவும் எங்களுக்கு ஒரு புதிய கதை ⟦இயம்புகிறார்|style|low⟧."
        da: 0.85
  - src: "The minister promised clean drinking water for every village."
    ref: "ஒவ்வொரு கிராமத்திற்கும் சுத்தமான குடிநீர் வழங்குவதாக அமைச்சர் உறுதியளித்தார்."
    translations:
      - mt: "எல்லா கிராமங்களுக்கும் தூய்மையான குடிநீர் கிடைக்கும் என அமைச்சர் வாக்குறுதி அளித்தார்."
        da: 0.96
      - mt: "ஒவ்வொரு ⟦நகரத்திற்கும்|mistranslation|high⟧ சுத்தமான குடிநீர் வழங்குவதாக ⟦பாதிரியார்|terminology|very_high⟧ உறுதியளித்தார்."
        da: 0.32
      - mt: "ஒவ்வொரு கிராமத்திற்கும் ⟦இலவச|addition|medium⟧ குடிநீர் வழங்குவதாக ⟦மினிஸ்டர்|transliteration|low⟧ உறுதியளித்தார்."
        omitted: {"clean": medium}
        da: 0.62
  - src: "Regular exercise lowers the risk of heart disease."
    ref: "தொடர்ந்து உடற்பயிற்சி செய்வது இதய நோய் அபாயத்தைக் குறைக்கிறது."
    translations:
      - mt: "தொடர்ந்து உடற்பயிற்சி செய்வது இதய நோய் அபாயத்தை ⟦அதிகரிக்கிறது|mistranslation|very_high⟧."
        da: 0.21
      - mt: "சீரான உடற்பயிற்சி இதய நோய் வரும் ஆபத்தைக் குறைக்கும்."
        da: 0.98
      - mt: "தொடர்ந்து ⟦உடர்பயிற்சி|spelling|very_low⟧ செய்வது ⟦நுரையீரல்|terminology|high⟧ நோய் அபாயத்தைக் ⟦குறைக்கிறார்கள்|grammar|medium⟧."
        da: 0.49
  - src: "Test the soil before adding fertiliser to the field."
    ref: "வயலில் உரம் இடுவதற்கு முன் மண்ணைப் பரிசோதிக்கவும்."
    translations:
      - mt: "⟦துறையில்|mistranslation|high⟧ ⟦பூச்சிக்கொல்லி|terminology|high⟧ இடுவதற்கு முன் மண்ணைப் பரிசோதிக்கவும்."
        da: 0.29
      - mt: "⟦வயல்|grammar|low⟧ உரம் இடுவதற்கு முன் மண்ணை ⟦டெஸ்ட்|transliteration|low⟧ செய்யவும்."
        da: 0.77
      - mt: "வயலில் மண்ணைப் பரிசோதிக்கவும்."
        omitted: {"before adding fertiliser": high}
        da: 0.47
  - src: "Ravi wants to start his own business after college."
    ref: "கல்லூரிப் படிப்புக்குப் பிறகு ரவி சொந்தத் தொழில் தொடங்க விரும்புகிறார்."
    translations:
      - mt: "கல்லூரி முடிந்ததும் சொந்தமாகத் தொழில் ஆரம்பிக்க ரவி ஆசைப்படுகிறார்."
        da: 0.95
      - mt: "கல்லூரிப் படிப்புக்குப் ⟦பிரகு|spelling|low⟧ ரவி சொந்தத் தொழில் தொடங்க ⟦விரும்புகிறாள்|grammar|medium⟧."
        da: 0.74
      - mt: "கல்லூரிப் படிப்புக்கு ⟦முன்பு|mistranslation|high⟧ ரவி சொந்தத் தொழிலை ⟦மூட|mistranslation|very_high⟧ விரும்புகிறார்."
        da: 0.25
dev:
  - src: "The hospital urgently needs blood donors this week."
    ref: "இந்த வாரம் மருத்துவமனைக்கு இரத்தக் கொடையாளர்கள் அவசரமாகத் தேவைப்படுகின்றனர்."
    translations:
      - mt: "இந்த ⟦மாதம்|mistranslation|medium⟧ மருத்துவமனைக்கு ⟦உறுப்புக்|terminology|high⟧ கொடையாளர்கள் அவசரமாகத் தேவைப்படுகின்றனர்."
        da: 0.42
      - mt: "இந்த வாரம் ⟦மருத்துவமனையை|grammar|medium⟧ இரத்தக் கொடையாளர்கள் தேவைப்படுகின்றனர்."
        omitted: {"urgently": medium}
        da: 0.65
      - mt: "மருத்துவமனைக்கு இவ்வாரம் இரத்த தானம் செய்வோர் உடனடியாகத் தேவை."
        da: 0.94
  - src: "She forgot her umbrella in the office again."
    ref: "அவள் மீண்டும் தன் குடையை அலுவலகத்தில் மறந்துவிட்டாள்."
    translations:
      - mt: "அவள் மறுபடியும் தனது குடையை அலுவலகத்திலேயே மறந்து வைத்துவிட்டாள்."
        da: 0.97
      - mt: "அவள் மீண்டும் தன் குடையை ⟦ஆபீஸில்|transliteration|very_low⟧ ⟦மறந்துவிட்டான்|grammar|medium⟧."
        da: 0.75
      - mt: "அவள் தன் ⟦கூடையை|mistranslation|very_high⟧ அலுவலகத்தில் மறந்துவிட்டாள்."
        omitted: {"again": low}
        da: 0.36
  - src: "Milk prices will rise by two rupees from tomorrow."
    ref: "நாளை முதல் பால் விலை இரண்டு ரூபாய் உயரும்."
    translations:
      - mt: "⟦நேற்று|mistranslation|high⟧ முதல் பால் விலை இரண்டு ரூபாய் ⟦குறையும்|mistranslation|very_high⟧."
        da: 0.17
      - mt: "நாளை முதல் பால் ⟦மற்றும் தயிர்|addition|medium⟧ விலை இரண்டு ⟦சதவீதம்|terminology|high⟧ உயரும்."
        da: 0.54
      - mt: "நாளை முதல் பால் விலை ⟦இரன்டு|spelling|low⟧ ரூபாய் அதிகரிக்கும்."
        da: 0.84
  - src: "Can we reach the village before sunset?"
    ref: "சூரியன் மறைவதற்கு முன் நாம் கிராமத்தை அடைய முடியுமா?"
    translations:
      - mt: "சூரியன் ⟦உதிப்பதற்கு|mistranslation|high⟧ முன் நாம் கிராமத்தை அடைய முடியுமா?"
        da: 0.48
      - mt: "பொழுது சாய்வதற்குள் நம்மால் கிராமத்துக்குப் போய்ச் சேர முடியுமா?"
        da: 0.95
      - mt: "சூரியன் மறைவதற்கு முன் நாம் ⟦கிராமத்தின்|grammar|medium⟧ ⟦எய்த இயலுமா|style|low⟧?"
        da: 0.70
test:
  - src: "The train to Delhi is running two hours late."
    ref: "டெல்லி செல்லும் ரயில் இரண்டு மணி நேரம் தாமதமாக ஓடுகிறது."
    translations:
      - mt: "டெல்லிக்குப் போகும் ரயில் இரண்டு மணி நேரம் தாமதமாகச் சென்றுகொண்டிருக்கிறது."
        da: 0.96
      - mt: "டெல்லி செல்லும் ⟦பயிற்சி|mistranslation|very_high⟧ இரண்டு மணி நேரம் ⟦முன்னதாக|mistranslation|high⟧ ஓடுகிறது."
        da: 0.24
      - mt: "ரயில் இரண்டு மணி நேரம் ⟦லேட்டாக|transliteration|low⟧ ⟦ஓடுகிறார்|grammar|medium⟧."
        omitted: {"to Delhi": medium}
        da: 0.58
  - src: "Children under five will get the vaccine free of cost."
    ref: "ஐந்து வயதுக்குட்பட்ட குழந்தைகளுக்குத் தடுப்பூசி இலவசமாகக் கிடைக்கும்."
    translations:
      - mt: "ஐந்து வயதுக்குட்பட்ட குழந்தைகளுக்கு ⟦மாத்திரை|terminology|high⟧ ⟦சுதந்திரமாகக்|mistranslation|high⟧ கிடைக்கும்."
        da: 0.41
      - mt: "குழந்தைகளுக்குத் தடுப்பூசி இலவசமாகக் கிடைக்கும்."
        omitted: {"under five": high}
        da: 0.53
      - mt: "ஐந்து வயதுக்குட்பட்ட ⟦குழந்தைகள்|grammar|medium⟧ ⟦vaccine|untranslated|medium⟧ இலவசமாகக் கிடைக்கும்."
        da: 0.68
  - src: "Did you lock the door before going out?"
    ref: "வெளியே செல்வதற்கு முன் கதவைப் பூட்டினீர்களா?"
    translations:
      - mt: "⟦வெலியே|spelling|low⟧ செல்வதற்கு முன் ⟦கதவுக்குப்|grammar|low⟧ பூட்டினீர்களா?"
        da: 0.78
      - mt: "வெளியில் போகும் முன்பு நீங்கள் கதவைப் பூட்டிவிட்டீர்களா?"
        da: 0.98
      - mt: "⟦உள்ளே|mistranslation|high⟧ செல்வதற்கு முன் கதவைத் ⟦திறந்தீர்களா|mistranslation|very_high⟧?"
        da: 0.27
  - src: "The river flooded several villages on Tuesday night."
    ref: "செவ்வாய்க்கிழமை இரவு ஆற்று வெள்ளத்தில் பல கிராமங்கள் மூழ்கின."
    translations:
      - mt: "செவ்வாய் இரவு ஆறு பெருக்கெடுத்துப் பல கிராமங்களை மூழ்கடித்தது."
        da: 0.92
      - mt: "⟦புதன்கிழமை|mistranslation|high⟧ இரவு ⟦கால்வாய்|terminology|medium⟧ வெள்ளத்தில் பல கிராமங்கள் ⟦மூழ்கியது|grammar|very_low⟧."
        da: 0.45
      - mt: "செவ்வாய்க்கிழமை இரவு ஆற்று ⟦வெல்லத்தில்|spelling|medium⟧ பல ⟦கடலோர|addition|medium⟧ கிராமங்கள் மூழ்கின."
        da: 0.64
  - src: "My brother does not drink tea with sugar."
    ref: "என் சகோதரர் சர்க்கரை சேர்த்த தேநீர் குடிப்பதில்லை."
    translations:
      - mt: "என் ⟦சகோதரி|mistranslation|high⟧ சர்க்கரை சேர்த்த தேநீர் ⟦குடிக்கிறார்|mistranslation|very_high⟧."
        da: 0.16
      - mt: "என் சகோதரர் ⟦சுகர்|transliteration|low⟧ சேர்த்த தேநீர் ⟦குடிக்கிறதில்ல|style|low⟧."
        da: 0.82
      - mt: "⟦நான்|grammar|medium⟧ சகோதரர் தேநீர் குடிப்பதில்லை."
        omitted: {"with sugar": high}
        da: 0.52
