# Model-written and model-labelled. It shows that the pipeline works, and nothing else.
test:
  - src: "The train to Delhi is running two hours late."
    ref: "दिल्ली जाएवला ट्रेन दू घंटा देरीसँ चलि रहल अछि।"
    translations:
      - mt: "दिल्लीक रेलगाड़ी दू घंटा विलम्बसँ चलि रहल अछि।"
        da: 0.95
      - mt: "दिल्ली जाएवला ट्रेन दू घंटा देरीसँ ⟦चल रही है|grammar|high⟧।"
        da: 0.63
      - mt: "ट्रेन दू ⟦दिन|mistranslation|high⟧ ⟦पहिने|mistranslation|very_high⟧ चलि रहल अछि।"
        omitted: {"to Delhi": medium}
        da: 0.28
  - src: "Children under five will get the vaccine free of cost."
    ref: "पाँच बरखसँ कम उमेरक बच्चा सभकेँ टीका निःशुल्क भेटत।"
    translations:
      - mt: "पाँच बरखसँ ⟦बेसी|mistranslation|very_high⟧ उमेरक बच्चा सभकेँ ⟦गोली|terminology|high⟧ निःशुल्क भेटत।"
        da: 0.26
      - mt: "पाँच सालसँ छोट नेना सभकेँ मुफ्तमे टीका लगाओल जाएत।"
        da: 0.93
      - mt: "पाँच बरखसँ कम उमेरक ⟦चिल्ड्रेन|transliteration|medium⟧ सभकेँ टीका भेटत।"
        omitted: {"free of cost": high}
        da: 0.60
  - src: "Did you lock the door before going out?"
    ref: "की अहाँ बाहर जएबासँ पहिने केबाड़मे ताला लगौने रही?"
    translations:
      - mt: "की अहाँ बाहर जएबासँ पहिने केबाड़मे ताला लगौने ⟦छलाह|grammar|medium⟧?"
        da: 0.76
      - mt: "की अहाँ बाहर ⟦गेलाक बाद|mistranslation|high⟧ ⟦खिड़कीमे|mistranslation|high⟧ ताला लगौने रही?"
        da: 0.35
      - mt: "की अहाँ बाहर जएबासँ ⟦पहीने|spelling|very_low⟧ ⟦door|untranslated|medium⟧ मे ताला लगौने रही?"
        da: 0.68
  - src: "The river flooded several villages on Tuesday night."
    ref: "मंगल दिन रातिमे नदीक बाढ़िसँ कतेको गाम डूबि गेल।"
    translations:
      - mt: "मंगलक राति नदीक बाढ़िमे कएकटा गाम डूबि गेल।"
        da: 0.94
      - mt: "⟦सोम|mistranslation|high⟧ दिन रातिमे नदीक ⟦ज्वारसँ|terminology|medium⟧ कतेको गाम डूबि ⟦गेलहुँ|grammar|medium⟧।"
        da: 0.47
      - mt: "नदीक बाढ़िसँ कतेको गाम डूबि गेल ⟦आ पुल टूटि गेल|addition|high⟧।"
        omitted: {"on Tuesday night": medium}
        da: 0.53
  - src: "My brother does not drink tea with sugar."
    ref: "हमर भाइ चीनीवला चाह नहि पिबैत छथि।"
    translations:
      - mt: "हमर भाइ चीनीवला चाह पिबैत छथि।"
        omitted: {"not": very_high}
        da: 0.18
      - mt: "⟦हमरा|grammar|low⟧ भाइ ⟦शुगरवला|transliteration|low⟧ चाह नहि पिबैत ⟦छी|grammar|medium⟧।"
        da: 0.70
      - mt: "हमर भाइ चीनी देल चाह नहि पिबैत छथि।"
        da: 0.97
  - src: "The government will buy paddy directly from farmers this year."
    ref: "सरकार एहि बरख किसान सभसँ सोझे धान कीनत।"
    translations:
      - mt: "सरकार एहि बरख किसान ⟦सभकेँ|grammar|medium⟧ सोझे ⟦गहूम|terminology|high⟧ ⟦बेचत|mistranslation|very_high⟧।"
        da: 0.22
      - mt: "सरकार ⟦इस|grammar|low⟧ बरख किसान सभसँ ⟦डायरेक्ट|transliteration|low⟧ धान कीनत।"
        da: 0.79
      - mt: "सरकार ⟦अगिला|mistranslation|high⟧ बरख किसान सभसँ धान कीनत।"
        omitted: {"directly": low}
        da: 0.58
  - src: "The examination results will be announced on Friday."
    ref: "परीक्षाक परिणाम शुक्र दिन घोषित कएल जाएत।"
    translations:
      - mt: "परीक्षाफलक घोषणा शुक्र दिन होएत।"
        da: 0.96
      - mt: "⟦जाँचक|terminology|medium⟧ परिणाम ⟦शनि|mistranslation|high⟧ दिन घोषित कएल ⟦गेल|grammar|high⟧।"
        da: 0.41
      - mt: "⟦परिक्षाक|spelling|low⟧ ⟦रिजल्ट|transliteration|very_low⟧ शुक्र दिन घोषित कएल जाएत।"
        da: 0.84
  - src: "Anita planted four mango trees behind her house."
    ref: "अनिता अपन घरक पाछाँ आमक चारिटा गाछ रोपलनि।"
    translations:
      - mt: "अनिता अपन ⟦गृहक पृष्ठभागमे|style|low⟧ आमक चारिटा गाछ रोपलनि।"
        da: 0.86
      - mt: "अनिता अपन घरक ⟦आगाँ|mistranslation|high⟧ ⟦साधारण|terminology|high⟧ चारिटा गाछ ⟦कटलनि|mistranslation|very_high⟧।"
        da: 0.20
      - mt: "अनिता अपन घरक पाछाँ आमक ⟦गाच|spelling|low⟧ ⟦रोपलहुँ|grammar|medium⟧।"
        omitted: {"four": medium}
        da: 0.65
seed:
  - src: "Wash your hands with soap before eating."
    ref: "खएबासँ पहिने साबुनसँ अपन हाथ धोउ।"
  - src: "The new road connects twelve villages to the city."
    ref: "नव सड़क बारहटा गामकेँ शहरसँ जोड़ैत अछि।"
  - src: "Where is the nearest post office?"
    ref: "सभसँ लगक डाकघर कतय अछि?"
  - src: "My mother goes to the market every morning."
    ref: "हमर माय सभ दिन भोरमे बजार जाइत छथि।"
  - src: "The doctor advised him to rest for a week."
    ref: "डाक्टर हुनका एक सप्ताह आराम करबाक सलाह देलथिन।"
  - src: "There is no water in the well this summer."
    ref: "एहि बेर गर्मीमे इनारमे पानि नहि अछि।"
  - src: "All schools will remain closed tomorrow because of the cold."
    ref: "जाड़क कारणेँ काल्हि सभ विद्यालय बन्न रहत।"
  - src: "We have booked a room for three nights."
    ref: "हम सभ तीन रातिक लेल एकटा कोठली बुक कएने छी।"
  - src: "The price of vegetables has doubled in one month."
    ref: "तरकारीक दाम एक मासमे दुगुना भऽ गेल अछि।"
  - src: "Rahul did not answer my letter."
    ref: "राहुल हमर चिट्ठीक उत्तर नहि देलनि।"
  - src: "Voting will begin at seven in the morning."
    ref: "मतदान भोरे सात बजे शुरू होएत।"
  - src: "These seeds need very little water to grow."
    ref: "एहि बीया सभकेँ बढ़बाक लेल बहुत कम पानि चाही।"
  - src: "What time does your shop close in the evening?"
    ref: "अहाँक दोकान साँझमे कतेक बजे बन्न होइत अछि?"
  - src: "The teacher gave every student a new book."
    ref: "शिक्षक प्रत्येक विद्यार्थीकेँ एकटा नव पोथी देलथिन।"
  - src: "Five people were injured in a road accident."
    ref: "एकटा सड़क दुर्घटनामे पाँच गोटे घायल भऽ गेलाह।"
  - src: "I have never seen such a big elephant."
    ref: "हम एतेक पैघ हाथी कहियो नहि देखने छी।"
  - src: "Bring your identity card when you come to the office."
    ref: "जखन कार्यालय आबी तँ अपन परिचय पत्र लेने आउ।"
  - src: "The girls are playing football in the field."
    ref: "लड़की सभ मैदानमे फुटबॉल खेला रहल अछि।"
  - src: "Mosquitoes breed in standing water and spread disease."
    ref: "मच्छर जमल पानिमे पनपैत अछि आ रोग पसारैत अछि।"
  - src: "Her father sold two cows to repay the loan."
    ref: "हुनकर बाबूजी कर्जा सधएबाक लेल दूटा गाय बेचि देलनि।"
  - src: "This road becomes very dangerous after dark."
    ref: "अन्हार भेलाक बाद ई बाट बड्ड खतरनाक भऽ जाइत अछि।"
  - src: "Will you come to my wedding next month?"
    ref: "की अहाँ अगिला मास हमर बियाहमे आएब?"
  - src: "The fire destroyed twenty shops, but nobody died."
    ref: "आगिसँ बीसटा दोकान जरि गेल, मुदा ककरो मृत्यु नहि भेलै।"
  - src: "Elderly people receive a pension of one thousand rupees every month."
    ref: "बूढ़ लोक सभकेँ हरेक मास एक हजार टाका पेंशन भेटैत छनि।"
  - src: "Please speak slowly, I do not understand English well."
    ref: "कृपया आस्ते बाजू, हम अंग्रेजी नीक जकाँ नहि बुझैत छी।"
  - src: "The workers are demanding higher wages."
    ref: "मजदूर सभ बेसी मजदूरीक माँग कऽ रहल छथि।"
  - src: "It takes forty minutes to cross the river by boat."
    ref: "नाहसँ नदी पार करबामे चालीस मिनट लगैत अछि।"
  - src: "Sunita won the first prize in the singing competition."
    ref: "सुनीता गायन प्रतियोगितामे पहिल पुरस्कार जितलनि।"
  - src: "Smoking is strictly prohibited inside the station."
    ref: "स्टेशनक भीतर धूम्रपान करब एकदम मना अछि।"
  - src: "If it rains, we will stay at home."
    ref: "जँ बरखा होएत तँ हम सभ घरेमे रहब।"
  - src: "Pregnant women should eat green vegetables and pulses."
    ref: "गर्भवती महिला सभकेँ हरियर तरकारी आ दालि खएबाक चाही।"
  - src: "The last date for applications is 15 March."
    ref: "आवेदनक अन्तिम तिथि 15 मार्च अछि।"
  - src: "Who left this bag on the table?"
    ref: "ई झोरा टेबुल पर के छोड़ि गेल?"
  - src: "My grandfather reads the newspaper without glasses."
    ref: "हमर बाबा बिनु चश्माक अखबार पढ़ैत छथि।"
  - src: "Women in our village weave beautiful cloth by hand."
    ref: "हमरा सभक गामक स्त्रीगण हाथसँ सुन्नर कपड़ा बुनैत छथि।"
  - src: "The phone is not working because its battery is dead."
    ref: "फोन काज नहि कऽ रहल अछि किएक तँ एकर बैटरी खतम भऽ गेल छै।"
