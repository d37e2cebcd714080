# Model-written and model-labelled. It shows that the pipeline works, and nothing else.
test:
  - src: "The train to Delhi is running two hours late."
    ref: "ਦਿੱਲੀ ਜਾਣ ਵਾਲੀ ਰੇਲਗੱਡੀ ਦੋ ਘੰਟੇ ਦੇਰੀ ਨਾਲ ਚੱਲ ਰਹੀ ਹੈ।"
    translations:
      - mt: "ਰੇਲਗੱਡੀ ਦੋ ਘੰਟੇ ⟦ਲੇਟ|transliteration|very_low⟧ ਚੱਲ ⟦ਰਿਹਾ|grammar|medium⟧ ਹੈ।"
        omitted: {"to Delhi": medium}
        da: 0.62
      - mt: "ਦਿੱਲੀ ਜਾਣ ਵਾਲੀ ਰੇਲਗੱਡੀ ਦੋ ⟦ਮਿੰਟ|mistranslation|high⟧ ⟦ਪਹਿਲਾਂ|mistranslation|very_high⟧ ਚੱਲ ਰਹੀ ਹੈ।"
        da: 0.27
      - mt: "ਦਿੱਲੀ ਵਾਲੀ ਗੱਡੀ ਦੋ ਘੰਟੇ ਪਛੜ ਕੇ ਚੱਲ ਰਹੀ ਹੈ।"
        da: 0.95
  - src: "Children under five will get the vaccine free of cost."
    ref: "ਪੰਜ ਸਾਲ ਤੋਂ ਘੱਟ ਉਮਰ ਦੇ ਬੱਚਿਆਂ ਨੂੰ ਟੀਕਾ ਮੁਫ਼ਤ ਲੱਗੇਗਾ।"
    translations:
      - mt: "ਪੰਜ ਸਾਲ ਤੋਂ ਛੋਟੇ ਬੱਚਿਆਂ ਨੂੰ ਮੁਫ਼ਤ ਟੀਕਾ ਲਾਇਆ ਜਾਵੇਗਾ।"
        da: 0.96
      - mt: "ਪੰਜ ਸਾਲ ਤੋਂ ⟦ਵੱਧ|mistranslation|very_high⟧ ਉਮਰ ਦੇ ਬੱਚਿਆਂ ਨੂੰ ⟦ਟਿੱਕਾ|terminology|high⟧ ਮੁਫ਼ਤ ਲੱਗੇਗਾ।"
        da: 0.23
      - mt: "ਪੰਜ ਸਾਲ ਤੋਂ ਘੱਟ ਉਮਰ ⟦ਦੀ|grammar|low⟧ ਬੱਚਿਆਂ ਨੂੰ ਟੀਕਾ ਲੱਗੇਗਾ।"
        omitted: {"free of cost": high}
        da: 0.59
  - src: "Did you lock the door before going out?"
    ref: "ਕੀ ਤੁਸੀਂ ਬਾਹਰ ਜਾਣ ਤੋਂ ਪਹਿਲਾਂ ਦਰਵਾਜ਼ੇ ਨੂੰ ਜਿੰਦਰਾ ਲਾਇਆ ਸੀ?"
    translations:
      - mt: "ਕੀ ਤੁਸੀਂ ਬਾਹਰ ਜਾਣ ਤੋਂ ⟦ਬਾਅਦ|mistranslation|high⟧ ⟦ਖਿੜਕੀ|mistranslation|high⟧ ਨੂੰ ਜਿੰਦਰਾ ਲਾਇਆ ਸੀ?"
        da: 0.35
      - mt: "ਕੀ ਤੁਸੀਂ ਬਾਹਰ ⟦ਜਾਨ|spelling|low⟧ ਤੋਂ ਪਹਿਲਾਂ ⟦ਦਰਵਾਜ਼ਾ|grammar|low⟧ ਨੂੰ ਜਿੰਦਰਾ ਲਾਇਆ ਸੀ?"
        da: 0.76
      - mt: "ਬਾਹਰ ਨਿਕਲਣ ਤੋਂ ਪਹਿਲਾਂ ਕੀ ਤੁਸੀਂ ਬੂਹੇ ਨੂੰ ਤਾਲਾ ਲਾ ਦਿੱਤਾ ਸੀ?"
        da: 0.97
  - src: "The river flooded several villages on Tuesday night."
    ref: "ਮੰਗਲਵਾਰ ਰਾਤ ਨੂੰ ਦਰਿਆ ਦੇ ਹੜ੍ਹ ਨਾਲ ਕਈ ਪਿੰਡ ਡੁੱਬ ਗਏ।"
    translations:
      - mt: "⟦ਵੀਰਵਾਰ|mistranslation|high⟧ ਰਾਤ ਨੂੰ ⟦ਸਮੁੰਦਰ|terminology|high⟧ ਦੇ ਹੜ੍ਹ ਨਾਲ ਕਈ ਪਿੰਡ ਡੁੱਬ ਗਏ।"
        da: 0.44
      - mt: "ਦਰਿਆ ਦੇ ਹੜ੍ਹ ਨਾਲ ਕਈ ਪਿੰਡ ਡੁੱਬ ਗਏ ⟦ਅਤੇ ਪਸ਼ੂ ਰੁੜ੍ਹ ਗਏ|addition|high⟧।"
        omitted: {"on Tuesday night": medium}
        da: 0.51
      - mt: "ਮੰਗਲਵਾਰ ਰਾਤ ਨੂੰ ਦਰਿਆ ਦੇ ⟦ਫਲੱਡ|transliteration|medium⟧ ਨਾਲ ਕਈ ਪਿੰਡ ਡੁੱਬ ⟦ਗਈ|grammar|medium⟧।"
        da: 0.69
  - src: "My brother does not drink tea with sugar."
    ref: "ਮੇਰਾ ਭਰਾ ਖੰਡ ਵਾਲੀ ਚਾਹ ਨਹੀਂ ਪੀਂਦਾ।"
    translations:
      - mt: "ਮੇਰਾ ਵੀਰ ਖੰਡ ਪਾ ਕੇ ਚਾਹ ਨਹੀਂ ਪੀਂਦਾ।"
        da: 0.98
      - mt: "ਮੇਰਾ ਭਰਾ ਖੰਡ ਵਾਲੀ ਚਾਹ ਪੀਂਦਾ ਹੈ।"
        omitted: {"not": very_high}
        da: 0.18
      - mt: "⟦ਮੇਰੀ|grammar|medium⟧ ਭਰਾ ⟦sugar|untranslated|medium⟧ ਵਾਲੀ ਚਾਹ ਨਹੀਂ ਪੀਂਦਾ।"
        da: 0.65
  - src: "The government will buy paddy directly from farmers this year."
    ref: "ਸਰਕਾਰ ਇਸ ਸਾਲ ਕਿਸਾਨਾਂ ਤੋਂ ਸਿੱਧਾ ਝੋਨਾ ਖਰੀਦੇਗੀ।"
    translations:
      - mt: "ਸਰਕਾਰ ਇਸ ਸਾਲ ⟦ਵਪਾਰੀਆਂ|mistranslation|high⟧ ਤੋਂ ਸਿੱਧਾ ⟦ਬਾਜਰਾ|terminology|high⟧ ⟦ਵੇਚੇਗੀ|mistranslation|very_high⟧।"
        da: 0.21
      - mt: "ਇਸ ਵਰ੍ਹੇ ਸਰਕਾਰ ਕਿਸਾਨਾਂ ਕੋਲੋਂ ਝੋਨੇ ਦੀ ਸਿੱਧੀ ਖਰੀਦ ਕਰੇਗੀ।"
        da: 0.93
      - mt: "ਸਰਕਾਰ ਇਸ ਸਾਲ ਕਿਸਾਨਾਂ ਤੋਂ ਝੋਨਾ ⟦ਖਰੀਦੇਗਾ|grammar|medium⟧।"
        omitted: {"directly": low}
        da: 0.70
  - src: "The examination results will be announced on Friday."
    ref: "ਪ੍ਰੀਖਿਆ ਦੇ ਨਤੀਜੇ ਸ਼ੁੱਕਰਵਾਰ ਨੂੰ ਐਲਾਨੇ ਜਾਣਗੇ।"
    translations:
      - mt: "⟦ਪ੍ਰਿਖਿਆ|spelling|very_low⟧ ਦੇ ⟦ਰਿਜ਼ਲਟ|transliteration|low⟧ ਸ਼ੁੱਕਰਵਾਰ ਨੂੰ ਐਲਾਨੇ ਜਾਣਗੇ।"
        da: 0.83
      - mt: "⟦ਜਾਂਚ|terminology|medium⟧ ਦੇ ਨਤੀਜੇ ⟦ਸ਼ਨੀਵਾਰ|mistranslation|high⟧ ਨੂੰ ਐਲਾਨੇ ⟦ਗਏ|grammar|high⟧।"
        da: 0.38
      - mt: "ਪ੍ਰੀਖਿਆ ਦੇ ਨਤੀਜੇ ਸ਼ੁੱਕਰਵਾਰ ਨੂੰ ⟦ਜਾਂਚੇ|mistranslation|high⟧ ਜਾਣਗੇ।"
        da: 0.56
  - src: "Anita planted four mango trees behind her house."
    ref: "ਅਨੀਤਾ ਨੇ ਆਪਣੇ ਘਰ ਦੇ ਪਿੱਛੇ ਅੰਬ ਦੇ ਚਾਰ ਬੂਟੇ ਲਾਏ।"
    translations:
      - mt: "ਅਨੀਤਾ ਨੇ ਆਪਣੇ ⟦ਗ੍ਰਹਿ|style|low⟧ ਦੇ ਪਿੱਛੇ ਅੰਬ ਦੇ ਚਾਰ ਬੂਟੇ ਲਾਏ।"
        da: 0.85
      - mt: "ਅਨੀਤਾ ਨੇ ਆਪਣੇ ਘਰ ਦੇ ⟦ਸਾਹਮਣੇ|mistranslation|high⟧ ਅੰਬ ਦੇ ਚਾਰ ਬੂਟੇ ⟦ਪੁੱਟੇ|mistranslation|very_high⟧।"
        da: 0.25
      - mt: "ਅਨੀਤਾ ਨੇ ⟦ਉਸਦੇ|grammar|low⟧ ਘਰ ਦੇ ⟦ਪਿਛੇ|spelling|very_low⟧ ਅੰਬ ਦੇ ਬੂਟੇ ਲਾਏ।"
        omitted: {"four": medium}
        da: 0.63
seed:
  - src: "Wash your hands with soap before eating."
    ref: "ਖਾਣਾ ਖਾਣ ਤੋਂ ਪਹਿਲਾਂ ਸਾਬਣ ਨਾਲ ਆਪਣੇ ਹੱਥ ਧੋਵੋ।"
  - src: "The new road connects twelve villages to the city."
    ref: "ਨਵੀਂ ਸੜਕ ਬਾਰਾਂ ਪਿੰਡਾਂ ਨੂੰ ਸ਼ਹਿਰ ਨਾਲ ਜੋੜਦੀ ਹੈ।"
  - src: "Where is the nearest post office?"
    ref: "ਸਭ ਤੋਂ ਨੇੜਲਾ ਡਾਕਖਾਨਾ ਕਿੱਥੇ ਹੈ?"
  - src: "My mother goes to the market every morning."
    ref: "ਮੇਰੀ ਮਾਂ ਹਰ ਰੋਜ਼ ਸਵੇਰੇ ਬਾਜ਼ਾਰ ਜਾਂਦੀ ਹੈ।"
  - src: "The doctor advised him to rest for a week."
    ref: "ਡਾਕਟਰ ਨੇ ਉਸ ਨੂੰ ਇੱਕ ਹਫ਼ਤਾ ਆਰਾਮ ਕਰਨ ਦੀ ਸਲਾਹ ਦਿੱਤੀ।"
  - src: "There is no water in the well this summer."
    ref: "ਇਨ੍ਹਾਂ ਗਰਮੀਆਂ ਵਿੱਚ ਖੂਹ ਵਿੱਚ ਪਾਣੀ ਨਹੀਂ ਹੈ।"
  - src: "All schools will remain closed tomorrow because of the cold."
    ref: "ਠੰਢ ਕਾਰਨ ਭਲਕੇ ਸਾਰੇ ਸਕੂਲ ਬੰਦ ਰਹਿਣਗੇ।"
  - src: "We have booked a room for three nights."
    ref: "ਅਸੀਂ ਤਿੰਨ ਰਾਤਾਂ ਲਈ ਇੱਕ ਕਮਰਾ ਬੁੱਕ ਕੀਤਾ ਹੈ।"
  - src: "The price of vegetables has doubled in one month."
    ref: "ਸਬਜ਼ੀਆਂ ਦਾ ਭਾਅ ਇੱਕ ਮਹੀਨੇ ਵਿੱਚ ਦੁੱਗਣਾ ਹੋ ਗਿਆ ਹੈ।"
  - src: "Rahul did not answer my letter."
    ref: "ਰਾਹੁਲ ਨੇ ਮੇਰੀ ਚਿੱਠੀ ਦਾ ਜਵਾਬ ਨਹੀਂ ਦਿੱਤਾ।"
  - src: "Voting will begin at seven in the morning."
    ref: "ਵੋਟਾਂ ਸਵੇਰੇ ਸੱਤ ਵਜੇ ਪੈਣੀਆਂ ਸ਼ੁਰੂ ਹੋਣਗੀਆਂ।"
  - src: "These seeds need very little water to grow."
    ref: "ਇਨ੍ਹਾਂ ਬੀਜਾਂ ਨੂੰ ਉੱਗਣ ਲਈ ਬਹੁਤ ਘੱਟ ਪਾਣੀ ਚਾਹੀਦਾ ਹੈ।"
  - src: "What time does your shop close in the evening?"
    ref: "ਤੁਹਾਡੀ ਦੁਕਾਨ ਸ਼ਾਮ ਨੂੰ ਕਿੰਨੇ ਵਜੇ ਬੰਦ ਹੁੰਦੀ ਹੈ?"
  - src: "The teacher gave every student a new book."
    ref: "ਅਧਿਆਪਕ ਨੇ ਹਰ ਵਿਦਿਆਰਥੀ ਨੂੰ ਇੱਕ ਨਵੀਂ ਕਿਤਾਬ ਦਿੱਤੀ।"
  - src: "Five people were injured in a road accident."
    ref: "ਇੱਕ ਸੜਕ ਹਾਦਸੇ ਵਿੱਚ ਪੰਜ ਲੋਕ ਜ਼ਖ਼ਮੀ ਹੋ ਗਏ।"
  - src: "I have never seen such a big elephant."
    ref: "ਮੈਂ ਇੰਨਾ ਵੱਡਾ ਹਾਥੀ ਕਦੇ ਨਹੀਂ ਵੇਖਿਆ।"
  - src: "Bring your identity card when you come to the office."
    ref: "ਦਫ਼ਤਰ ਆਉਣ ਵੇਲੇ ਆਪਣਾ ਪਛਾਣ ਪੱਤਰ ਨਾਲ ਲਿਆਓ।"
  - src: "The girls are playing football in the field."
    ref: "ਕੁੜੀਆਂ ਮੈਦਾਨ ਵਿੱਚ ਫੁੱਟਬਾਲ ਖੇਡ ਰਹੀਆਂ ਹਨ।"
  - src: "Mosquitoes breed in standing water and spread disease."
    ref: "ਮੱਛਰ ਖੜ੍ਹੇ ਪਾਣੀ ਵਿੱਚ ਪਲਦੇ ਹਨ ਅਤੇ ਬਿਮਾਰੀ ਫੈਲਾਉਂਦੇ ਹਨ।"
  - src: "Her father sold two cows to repay the loan."
    ref: "ਉਸ ਦੇ ਪਿਤਾ ਨੇ ਕਰਜ਼ਾ ਲਾਹੁਣ ਲਈ ਦੋ ਗਾਵਾਂ ਵੇਚ ਦਿੱਤੀਆਂ।"
  - src: "This road becomes very dangerous after dark."
    ref: "ਹਨੇਰਾ ਹੋਣ ਮਗਰੋਂ ਇਹ ਸੜਕ ਬਹੁਤ ਖ਼ਤਰਨਾਕ ਹੋ ਜਾਂਦੀ ਹੈ।"
  - src: "Will you come to my wedding next month?"
    ref: "ਕੀ ਤੁਸੀਂ ਅਗਲੇ ਮਹੀਨੇ ਮੇਰੇ ਵਿਆਹ ਵਿੱਚ ਆਓਗੇ?"
  - src: "The fire destroyed twenty shops, but nobody died."
    ref: "ਅੱਗ ਨਾਲ ਵੀਹ ਦੁਕਾਨਾਂ ਸੜ ਗਈਆਂ, ਪਰ ਕਿਸੇ ਦੀ ਮੌਤ ਨਹੀਂ ਹੋਈ।"
  - src: "Elderly people receive a pension of one thousand rupees every month."
    ref: "ਬਜ਼ੁਰਗਾਂ ਨੂੰ ਹਰ ਮਹੀਨੇ ਇੱਕ ਹਜ਼ਾਰ ਰੁਪਏ ਪੈਨਸ਼ਨ ਮਿਲਦੀ ਹੈ।"
  - src: "Please speak slowly, I do not understand English well."
    ref: "ਕਿਰਪਾ ਕਰਕੇ ਹੌਲੀ ਬੋਲੋ, ਮੈਨੂੰ ਅੰਗਰੇਜ਼ੀ ਚੰਗੀ ਤਰ੍ਹਾਂ ਸਮਝ ਨਹੀਂ ਆਉਂਦੀ।"
  - src: "The workers are demanding higher wages."
    ref: "ਮਜ਼ਦੂਰ ਵੱਧ ਉਜਰਤ ਦੀ ਮੰਗ ਕਰ ਰਹੇ ਹਨ।"
  - src: "It takes forty minutes to cross the river by boat."
    ref: "ਬੇੜੀ ਰਾਹੀਂ ਦਰਿਆ ਪਾਰ ਕਰਨ ਵਿੱਚ ਚਾਲੀ ਮਿੰਟ ਲੱਗਦੇ ਹਨ।"
  - src: "Sunita won the first prize in the singing competition."
    ref: "ਸੁਨੀਤਾ ਨੇ ਗਾਇਨ ਮੁਕਾਬਲੇ ਵਿੱਚ ਪਹਿਲਾ ਇਨਾਮ ਜਿੱਤਿਆ।"
  - src: "Smoking is strictly prohibited inside the station."
    ref: "ਸਟੇਸ਼ਨ ਦੇ ਅੰਦਰ ਸਿਗਰਟ ਪੀਣ ਦੀ ਸਖ਼ਤ ਮਨਾਹੀ ਹੈ।"
  - src: "If it rains, we will stay at home."
    ref: "ਜੇ ਮੀਂਹ ਪਿਆ ਤਾਂ ਅਸੀਂ ਘਰ ਹੀ ਰਹਾਂਗੇ।"
  - src: "Pregnant women should eat green vegetables and pulses."
    ref: "ਗਰਭਵਤੀ ਔਰਤਾਂ ਨੂੰ ਹਰੀਆਂ ਸਬਜ਼ੀਆਂ ਅਤੇ ਦਾਲਾਂ ਖਾਣੀਆਂ ਚਾਹੀਦੀਆਂ ਹਨ।"
  - src: "The last date for applications is 15 March."
    ref: "ਅਰਜ਼ੀਆਂ ਦੇਣ ਦੀ ਆਖ਼ਰੀ ਤਾਰੀਖ਼ 15 ਮਾਰਚ ਹੈ।"
  - src: "Who left this bag on the table?"
    ref: "ਇਹ ਝੋਲਾ ਮੇਜ਼ ਉੱਤੇ ਕੌਣ ਛੱਡ ਗਿਆ?"
  - src: "My grandfather reads the newspaper without glasses."
    ref: "ਮੇਰੇ ਦਾਦਾ ਜੀ ਐਨਕ ਤੋਂ ਬਿਨਾਂ ਅਖ਼ਬਾਰ ਪੜ੍ਹਦੇ ਹਨ।"
  - src: "Women in our village weave beautiful cloth by hand."
    ref: "ਸਾਡੇ ਪਿੰਡ ਦੀਆਂ ਔਰਤਾਂ ਹੱਥੀਂ ਸੋਹਣਾ ਕੱਪੜਾ ਬੁਣਦੀਆਂ ਹਨ।"
  - src: "The phone is not working because its battery is dead."
    ref: "ਫ਼ੋਨ ਕੰਮ ਨਹੀਂ ਕਰ ਰਿਹਾ ਕਿਉਂਕਿ ਇਸ ਦੀ ਬੈਟਰੀ ਮੁੱਕ ਗਈ ਹੈ।"
