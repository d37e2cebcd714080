# Model-written and model-labelled. It shows that the pipeline works, and nothing else.
test:
  - src: "The train to Delhi is running two hours late."
    ref: "ದೆಹಲಿಗೆ ಹೋಗುವ ರೈಲು ಎರಡು ಗಂಟೆ ತಡವಾಗಿ ಚಲಿಸುತ್ತಿದೆ."
    translations:
      - mt: "ದೆಹಲಿಗೆ ಹೋಗುವ ⟦ತರಬೇತಿ|mistranslation|very_high⟧ ಎರಡು ⟦ದಿನ|mistranslation|high⟧ ತಡವಾಗಿ ಚಲಿಸುತ್ತಿದೆ."
        da: 0.24
      - mt: "ದೆಹಲಿಗೆ ತೆರಳುವ ರೈಲು ಎರಡು ತಾಸು ವಿಳಂಬವಾಗಿ ಸಂಚರಿಸುತ್ತಿದೆ."
        da: 0.96
      - mt: "ರೈಲು ಎರಡು ಗಂಟೆ ⟦ಲೇಟಾಗಿ|transliteration|low⟧ ⟦ಚಲಿಸುತ್ತಿದ್ದಾನೆ|grammar|medium⟧."
        omitted: {"to Delhi": medium}
        da: 0.57
  - src: "Children under five will get the vaccine free of cost."
    ref: "ಐದು ವರ್ಷದೊಳಗಿನ ಮಕ್ಕಳಿಗೆ ಲಸಿಕೆ ಉಚಿತವಾಗಿ ಸಿಗಲಿದೆ."
    translations:
      - mt: "ಐದು ವರ್ಷಕ್ಕಿಂತ ಕಡಿಮೆ ವಯಸ್ಸಿನ ಮಕ್ಕಳು ಉಚಿತವಾಗಿ ಲಸಿಕೆ ಪಡೆಯಲಿದ್ದಾರೆ."
        da: 0.94
      - mt: "ಐದು ⟦ವರ್ಷ ಮೇಲ್ಪಟ್ಟ|mistranslation|very_high⟧ ಮಕ್ಕಳಿಗೆ ⟦ಮಾತ್ರೆ|terminology|high⟧ ಉಚಿತವಾಗಿ ಸಿಗಲಿದೆ."
        da: 0.29
      - mt: "ಐದು ವರ್ಷದೊಳಗಿನ ⟦ಮಕ್ಕಳನ್ನು|grammar|medium⟧ ಲಸಿಕೆ ಸಿಗಲಿದೆ."
        omitted: {"free of cost": high}
        da: 0.60
  - src: "Did you lock the door before going out?"
    ref: "ಹೊರಗೆ ಹೋಗುವ ಮೊದಲು ನೀವು ಬಾಗಿಲಿಗೆ ಬೀಗ ಹಾಕಿದಿರಾ?"
    translations:
      - mt: "ಹೊರಗೆ ಹೋಗುವ ಮೊದಲು ನೀವು ⟦ಭಾಗಿಲಿಗೆ|spelling|low⟧ ಬೀಗ ⟦ಹಾಕಿದನಾ|grammar|medium⟧?"
        da: 0.75
      - mt: "ಹೊರಗೆ ⟦ಹೋದ ನಂತರ|mistranslation|high⟧ ನೀವು ⟦ಕಿಟಕಿಗೆ|mistranslation|high⟧ ಬೀಗ ಹಾಕಿದಿರಾ?"
        da: 0.37
      - mt: "⟦ಬಹಿರ್ಗಮನಕ್ಕೆ ಪೂರ್ವದಲ್ಲಿ|style|low⟧ ನೀವು ಬಾಗಿಲಿಗೆ ಬೀಗ ಹಾಕಿದಿರಾ?"
        da: 0.85
  - src: "The river flooded several villages on Tuesday night."
    ref: "ಮಂಗಳವಾರ ರಾತ್ರಿ ನದಿಯ ಪ್ರವಾಹದಿಂದ ಹಲವು ಹಳ್ಳಿಗಳು ಜಲಾವೃತವಾದವು."
    translations:
      - mt: "⟦ಗುರುವಾರ|mistranslation|high⟧ ರಾತ್ರಿ ⟦ಕಾಲುವೆಯ|terminology|medium⟧ ಪ್ರವಾಹದಿಂದ ಹಲವು ಹಳ್ಳಿಗಳು ⟦ಜಲಾವೃತವಾಯಿತು|grammar|low⟧."
        da: 0.47
      - mt: "ಮಂಗಳವಾರ ರಾತ್ರಿ ನದಿ ಉಕ್ಕಿ ಹರಿದು ಅನೇಕ ಗ್ರಾಮಗಳು ಮುಳುಗಿದವು."
        da: 0.93
      - mt: "⟦ಅಣೆಕಟ್ಟು ಒಡೆದು|addition|high⟧ ನದಿಯ ಪ್ರವಾಹದಿಂದ ಹಲವು ಹಳ್ಳಿಗಳು ಜಲಾವೃತವಾದವು."
        omitted: {"on Tuesday night": medium}
        da: 0.53
  - src: "My brother does not drink tea with sugar."
    ref: "ನನ್ನ ಸಹೋದರ ಸಕ್ಕರೆ ಹಾಕಿದ ಚಹಾ ಕುಡಿಯುವುದಿಲ್ಲ."
    translations:
      - mt: "ನನ್ನ ಸಹೋದರ ಸಕ್ಕರೆ ಬೆರೆಸಿದ ಚಹಾವನ್ನು ಸೇವಿಸುವುದಿಲ್ಲ."
        da: 0.97
      - mt: "ನನ್ನ ಸಹೋದರ ಸಕ್ಕರೆ ಹಾಕಿದ ಚಹಾ ⟦ಕುಡಿಯುತ್ತಾನೆ|mistranslation|very_high⟧."
        da: 0.17
      - mt: "⟦ನಾನು|grammar|medium⟧ ಸಹೋದರ ⟦ಶುಗರ್|transliteration|low⟧ ಹಾಕಿದ ಚಹಾ ಕುಡಿಯುವುದಿಲ್ಲ."
        da: 0.71
  - src: "The government will buy paddy directly from farmers this year."
    ref: "ಸರ್ಕಾರ ಈ ವರ್ಷ ರೈತರಿಂದ ನೇರವಾಗಿ ಭತ್ತ ಖರೀದಿಸಲಿದೆ."
    translations:
      - mt: "ಸರ್ಕಾರ ಈ ವರ್ಷ ⟦ರೈತರಿಗೆ|grammar|medium⟧ ನೇರವಾಗಿ ⟦ಗೋಧಿ|terminology|high⟧ ⟦ಮಾರಲಿದೆ|mistranslation|very_high⟧."
        da: 0.20
      - mt: "ಸರ್ಕಾರ ಈ ವರ್ಷ ರೈತರಿಂದ ⟦paddy|untranslated|medium⟧ ಖರೀದಿಸಲಿದೆ."
        omitted: {"directly": low}
        da: 0.66
      - mt: "ಸರ್ಕಾರ ⟦ಮುಂದಿನ|mistranslation|high⟧ ವರ್ಷ ರೈತರಿಂದ ನೇರವಾಗಿ ಭತ್ತ ⟦ಕರೀದಿಸಲಿದೆ|spelling|very_low⟧."
        da: 0.55
  - src: "The examination results will be announced on Friday."
    ref: "ಪರೀಕ್ಷೆಯ ಫಲಿತಾಂಶವನ್ನು ಶುಕ್ರವಾರ ಪ್ರಕಟಿಸಲಾಗುವುದು."
    translations:
      - mt: "⟦ಪರಿಕ್ಷೆಯ|spelling|low⟧ ⟦ರಿಸಲ್ಟ್|transliteration|low⟧ ಶುಕ್ರವಾರ ಪ್ರಕಟಿಸಲಾಗುವುದು."
        da: 0.82
      - mt: "ಪರೀಕ್ಷಾ ಫಲಿತಾಂಶಗಳು ಶುಕ್ರವಾರದಂದು ಪ್ರಕಟವಾಗಲಿವೆ."
        da: 0.95
      - mt: "⟦ತನಿಖೆಯ|terminology|high⟧ ಫಲಿತಾಂಶವನ್ನು ⟦ಶನಿವಾರ|mistranslation|high⟧ ⟦ಪ್ರಕಟಿಸಲಾಯಿತು|grammar|medium⟧."
        da: 0.39
  - src: "Anita planted four mango trees behind her house."
    ref: "ಅನಿತಾ ತನ್ನ ಮನೆಯ ಹಿಂದೆ ನಾಲ್ಕು ಮಾವಿನ ಗಿಡಗಳನ್ನು ನೆಟ್ಟಳು."
    translations:
      - mt: "ಅನಿತಾ ತನ್ನ ಮನೆಯ ಹಿಂದೆ ಮಾವಿನ ಗಿಡಗಳನ್ನು ⟦ನೆಟ್ಟನು|grammar|medium⟧."
        omitted: {"four": medium}
        da: 0.64
      - mt: "ಅನಿತಾ ತನ್ನ ಮನೆಯ ⟦ಮುಂದೆ|mistranslation|high⟧ ನಾಲ್ಕು ಮಾವಿನ ಗಿಡಗಳನ್ನು ⟦ಕಡಿದಳು|mistranslation|very_high⟧."
        da: 0.26
      - mt: "ಅನಿತಾ ತನ್ನ ⟦ಹೊಸ|addition|low⟧ ⟦ಮನೆಗೆ|grammar|low⟧ ಹಿಂದೆ ನಾಲ್ಕು ಮಾವಿನ ಗಿಡಗಳನ್ನು ನೆಟ್ಟಳು."
        da: 0.79
seed:
  - src: "Wash your hands with soap before eating."
    ref: "ಊಟಕ್ಕೆ ಮೊದಲು ಸಾಬೂನಿನಿಂದ ಕೈಗಳನ್ನು ತೊಳೆಯಿರಿ."
  - src: "The new road connects twelve villages to the city."
    ref: "ಹೊಸ ರಸ್ತೆಯು ಹನ್ನೆರಡು ಹಳ್ಳಿಗಳನ್ನು ನಗರಕ್ಕೆ ಸಂಪರ್ಕಿಸುತ್ತದೆ."
  - src: "Where is the nearest post office?"
    ref: "ಅತ್ಯಂತ ಹತ್ತಿರದ ಅಂಚೆ ಕಚೇರಿ ಎಲ್ಲಿದೆ?"
  - src: "My mother goes to the market every morning."
    ref: "ನನ್ನ ತಾಯಿ ಪ್ರತಿದಿನ ಬೆಳಿಗ್ಗೆ ಮಾರುಕಟ್ಟೆಗೆ ಹೋಗುತ್ತಾರೆ."
  - src: "The doctor advised him to rest for a week."
    ref: "ವೈದ್ಯರು ಅವನಿಗೆ ಒಂದು ವಾರ ವಿಶ್ರಾಂತಿ ಪಡೆಯಲು ಸಲಹೆ ನೀಡಿದರು."
  - src: "There is no water in the well this summer."
    ref: "ಈ ಬೇಸಿಗೆಯಲ್ಲಿ ಬಾವಿಯಲ್ಲಿ ನೀರು ಇಲ್ಲ."
  - src: "All schools will remain closed tomorrow because of the cold."
    ref: "ಚಳಿಯ ಕಾರಣ ನಾಳೆ ಎಲ್ಲಾ ಶಾಲೆಗಳು ಮುಚ್ಚಿರುತ್ತವೆ."
  - src: "We have booked a room for three nights."
    ref: "ನಾವು ಮೂರು ರಾತ್ರಿಗಳಿಗೆ ಒಂದು ಕೊಠಡಿಯನ್ನು ಕಾಯ್ದಿರಿಸಿದ್ದೇವೆ."
  - src: "The price of vegetables has doubled in one month."
    ref: "ಒಂದೇ ತಿಂಗಳಲ್ಲಿ ತರಕಾರಿಗಳ ಬೆಲೆ ದುಪ್ಪಟ್ಟಾಗಿದೆ."
  - src: "Rahul did not answer my letter."
    ref: "ರಾಹುಲ್ ನನ್ನ ಪತ್ರಕ್ಕೆ ಉತ್ತರ ನೀಡಲಿಲ್ಲ."
  - src: "Voting will begin at seven in the morning."
    ref: "ಮತದಾನ ಬೆಳಿಗ್ಗೆ ಏಳು ಗಂಟೆಗೆ ಆರಂಭವಾಗಲಿದೆ."
  - src: "These seeds need very little water to grow."
    ref: "ಈ ಬೀಜಗಳು ಬೆಳೆಯಲು ತುಂಬಾ ಕಡಿಮೆ ನೀರು ಸಾಕು."
  - src: "What time does your shop close in the evening?"
    ref: "ನಿಮ್ಮ ಅಂಗಡಿ ಸಂಜೆ ಎಷ್ಟು ಗಂಟೆಗೆ ಮುಚ್ಚುತ್ತದೆ?"
  - src: "The teacher gave every student a new book."
    ref: "ಶಿಕ್ಷಕರು ಪ್ರತಿಯೊಬ್ಬ ವಿದ್ಯಾರ್ಥಿಗೂ ಒಂದು ಹೊಸ ಪುಸ್ತಕ ಕೊಟ್ಟರು."
  - src: "Five people were injured in a road accident."
    ref: "ರಸ್ತೆ ಅಪಘಾತದಲ್ಲಿ ಐದು ಜನರು ಗಾಯಗೊಂಡರು."
  - src: "I have never seen such a big elephant."
    ref: "ನಾನು ಇಷ್ಟು ದೊಡ್ಡ ಆನೆಯನ್ನು ಎಂದೂ ನೋಡಿಲ್ಲ."
  - src: "Bring your identity card when you come to the office."
    ref: "ಕಚೇರಿಗೆ ಬರುವಾಗ ನಿಮ್ಮ ಗುರುತಿನ ಚೀಟಿಯನ್ನು ತನ್ನಿ."
  - src: "The girls are playing football in the field."
    ref: "ಹುಡುಗಿಯರು ಮೈದಾನದಲ್ಲಿ ಫುಟ್ಬಾಲ್ ಆಡುತ್ತಿದ್ದಾರೆ."
  - src: "Mosquitoes breed in standing water and spread disease."
    ref: "ಸೊಳ್ಳೆಗಳು ನಿಂತ ನೀರಿನಲ್ಲಿ ಸಂತಾನೋತ್ಪತ್ತಿ ಮಾಡಿ ರೋಗ ಹರಡುತ್ತವೆ."
  - src: "Her father sold two cows to repay the loan."
    ref: "ಅವಳ ತಂದೆ ಸಾಲ ತೀರಿಸಲು ಎರಡು ಹಸುಗಳನ್ನು ಮಾರಿದರು."
  - src: "This road becomes very dangerous after dark."
    ref: "ಕತ್ತಲಾದ ನಂತರ ಈ ರಸ್ತೆ ತುಂಬಾ ಅಪಾಯಕಾರಿಯಾಗುತ್ತದೆ."
  - src: "Will you come to my wedding next month?"
    ref: "ಮುಂದಿನ ತಿಂಗಳು ನೀವು ನನ್ನ ಮದುವೆಗೆ ಬರುತ್ತೀರಾ?"
  - src: "The fire destroyed twenty shops, but nobody died."
    ref: "ಬೆಂಕಿಯಿಂದ ಇಪ್ಪತ್ತು ಅಂಗಡಿಗಳು ನಾಶವಾದವು, ಆದರೆ ಯಾರೂ ಸಾಯಲಿಲ್ಲ."
  - src: "Elderly people receive a pension of one thousand rupees every month."
    ref: "ವೃದ್ಧರು ಪ್ರತಿ ತಿಂಗಳು ಒಂದು ಸಾವಿರ ರೂಪಾಯಿ ಪಿಂಚಣಿ ಪಡೆಯುತ್ತಾರೆ."
  - src: "Please speak slowly, I do not understand English well."
    ref: "ದಯವಿಟ್ಟು ನಿಧಾನವಾಗಿ ಮಾತನಾಡಿ, ನನಗೆ ಇಂಗ್ಲಿಷ್ ಚೆನ್ನಾಗಿ ಅರ್ಥವಾಗುವುದಿಲ್ಲ."
  - src: "The workers are demanding higher wages."
    ref: "ಕಾರ್ಮಿಕರು ಹೆಚ್ಚಿನ ವೇತನಕ್ಕಾಗಿ ಒತ್ತಾಯಿಸುತ್ತಿದ್ದಾರೆ."
  - src: "It takes forty minutes to cross the river by boat."
    ref: "ದೋಣಿಯಲ್ಲಿ ನದಿ ದಾಟಲು ನಲವತ್ತು ನಿಮಿಷ ಬೇಕಾಗುತ್ತದೆ."
  - src: "Sunita won the first prize in the singing competition."
    ref: "ಸುನೀತಾ ಗಾಯನ ಸ್ಪರ್ಧೆಯಲ್ಲಿ ಮೊದಲ ಬಹುಮಾನ ಗೆದ್ದಳು."
  - src: "Smoking is strictly prohibited inside the station."
    ref: "ನಿಲ್ದಾಣದ ಒಳಗೆ ಧೂಮಪಾನವನ್ನು ಕಟ್ಟುನಿಟ್ಟಾಗಿ ನಿಷೇಧಿಸಲಾಗಿದೆ."
  - src: "If it rains, we will stay at home."
    ref: "ಮಳೆ ಬಂದರೆ ನಾವು ಮನೆಯಲ್ಲೇ ಇರುತ್ತೇವೆ."
  - src: "Pregnant women should eat green vegetables and pulses."
    ref: "ಗರ್ಭಿಣಿಯರು ಹಸಿರು ತರಕಾರಿ ಮತ್ತು ಬೇಳೆಕಾಳುಗಳನ್ನು ತಿನ್ನಬೇಕು."
  - src: "The last date for applications is 15 March."
    ref: "ಅರ್ಜಿ ಸಲ್ಲಿಸಲು ಮಾರ್ಚ್ 15 ಕೊನೆಯ ದಿನಾಂಕ."
  - src: "Who left this bag on the table?"
    ref: "ಈ ಚೀಲವನ್ನು ಮೇಜಿನ ಮೇಲೆ ಯಾರು ಬಿಟ್ಟು ಹೋದರು?"
  - src: "My grandfather reads the newspaper without glasses."
    ref: "ನನ್ನ ಅಜ್ಜ ಕನ್ನಡಕವಿಲ್ಲದೆ ದಿನಪತ್ರಿಕೆ ಓದುತ್ತಾರೆ."
  - src: "Women in our village weave beautiful cloth by hand."
    ref: "ನಮ್ಮ ಹಳ್ಳಿಯ ಮಹಿಳೆಯರು ಕೈಯಿಂದ ಸುಂದರವಾದ ಬಟ್ಟೆ ನೇಯುತ್ತಾರೆ."
  - src: "The phone is not working because its battery is dead."
    ref: "ಬ್ಯಾಟರಿ ಖಾಲಿಯಾಗಿರುವುದರಿಂದ ಫೋನ್ ಕೆಲಸ ಮಾಡುತ್ತಿಲ್ಲ."
