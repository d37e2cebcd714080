# Model-written and model-labelled. It shows that the pipeline works, and nothing else.
test:
  - src: "The train to Delhi is running two hours late."
    ref: "দিল্লীলৈ যোৱা ৰেলখন দুঘণ্টা পলমকৈ চলি আছে।"
    translations:
      - mt: "দিল্লী অভিমুখী ৰেলগাড়ীখন দুঘণ্টা দেৰিকৈ চলি আছে।"
        da: 0.95
      - mt: "দিল্লীলৈ যোৱা ⟦প্ৰশিক্ষণ|mistranslation|very_high⟧ ⟦দুদিন|mistranslation|high⟧ পলমকৈ চলি আছে।"
        da: 0.25
      - mt: "ৰেলখন দুঘণ্টা ⟦লেটকৈ|transliteration|low⟧ চলি ⟦আছোঁ|grammar|medium⟧।"
        omitted: {"to Delhi": medium}
        da: 0.59
  - src: "Children under five will get the vaccine free of cost."
    ref: "পাঁচ বছৰৰ তলৰ শিশুৱে বিনামূলীয়াকৈ টীকা পাব।"
    translations:
      - mt: "পাঁচ বছৰৰ ⟦ওপৰৰ|mistranslation|very_high⟧ শিশুৱে বিনামূলীয়াকৈ ⟦বড়ি|terminology|high⟧ পাব।"
        da: 0.30
      - mt: "পাঁচ বছৰৰ তলৰ শিশুৱে টীকা ⟦পাম|grammar|medium⟧।"
        omitted: {"free of cost": high}
        da: 0.61
      - mt: "পাঁচ বছৰতকৈ কম বয়সৰ শিশুক বিনামূল্যে টীকা দিয়া হ'ব।"
        da: 0.94
  - src: "Did you lock the door before going out?"
    ref: "বাহিৰলৈ যোৱাৰ আগতে তুমি দুৱাৰত তলা লগাইছিলা নে?"
    translations:
      - mt: "বাহিৰলৈ যোৱাৰ আগতে তুমি ⟦দুবাৰত|spelling|low⟧ তলা ⟦লগাইছিল|grammar|medium⟧ নে?"
        da: 0.77
      - mt: "বাহিৰলৈ যোৱাৰ ⟦পিছত|mistranslation|high⟧ তুমি ⟦খিৰিকীত|mistranslation|high⟧ তলা লগাইছিলা নে?"
        da: 0.36
      - mt: "ওলাই যোৱাৰ আগেয়ে আপুনি দুৱাৰখনত তলা মাৰিছিল নে?"
        da: 0.97
  - src: "The river flooded several villages on Tuesday night."
    ref: "মঙলবাৰে ৰাতি নদীৰ বানে কেইবাখনো গাঁও বুৰাই পেলালে।"
    translations:
      - mt: "⟦বুধবাৰে|mistranslation|high⟧ ৰাতি নদীৰ ⟦জোৱাৰে|terminology|medium⟧ কেইবাখনো গাঁও বুৰাই পেলালে।"
        da: 0.46
      - mt: "⟦মথাউৰি ভাঙি|addition|high⟧ নদীৰ বানে কেইবাখনো গাঁও বুৰাই পেলালে।"
        omitted: {"on Tuesday night": medium}
        da: 0.54
      - mt: "মঙলবাৰে ৰাতি নদীৰ ⟦ফ্লাডে|transliteration|medium⟧ ⟦কেইবাজনো|grammar|low⟧ গাঁও বুৰাই পেলালে।"
        da: 0.74
  - src: "My brother does not drink tea with sugar."
    ref: "মোৰ ভাইটিয়ে চেনি দিয়া চাহ নাখায়।"
    translations:
      - mt: "মোৰ ভাইটিয়ে চেনি দিয়া চাহ ⟦খায়|mistranslation|very_high⟧।"
        da: 0.16
      - mt: "মোৰ ভাইটিয়ে চাহত চেনি দি নাখায়।"
        da: 0.96
      - mt: "মোৰ ভাইটিয়ে ⟦sugar|untranslated|medium⟧ দিয়া চাহ ⟦নাখাওঁ|grammar|medium⟧।"
        da: 0.65
  - src: "The government will buy paddy directly from farmers this year."
    ref: "চৰকাৰে এই বছৰ কৃষকৰ পৰা পোনপটীয়াকৈ ধান কিনিব।"
    translations:
      - mt: "এইবছৰ চৰকাৰে খেতিয়কসকলৰ পৰা পোনে পোনে ধান ক্ৰয় কৰিব।"
        da: 0.93
      - mt: "চৰকাৰে ⟦যোৱা|mistranslation|high⟧ বছৰ কৃষকৰ পৰা পোনপটীয়াকৈ ⟦ঘেঁহু|terminology|high⟧ ⟦বেচিব|mistranslation|very_high⟧।"
        da: 0.21
      - mt: "⟦চৰকাৰ|grammar|low⟧ এই বছৰ কৃষকৰ পৰা ধান কিনিব।"
        omitted: {"directly": low}
        da: 0.70
  - src: "The examination results will be announced on Friday."
    ref: "পৰীক্ষাৰ ফলাফল শুকুৰবাৰে ঘোষণা কৰা হ'ব।"
    translations:
      - mt: "⟦পৰিক্ষাৰ|spelling|low⟧ ⟦ৰিজাল্ট|transliteration|very_low⟧ শুকুৰবাৰে ঘোষণা কৰা হ'ব।"
        da: 0.84
      - mt: "⟦তদন্তৰ|terminology|high⟧ ফলাফল ⟦শনিবাৰে|mistranslation|high⟧ ঘোষণা কৰা হ'ব।"
        da: 0.40
      - mt: "পৰীক্ষাৰ ফলাফল ঘোষণা কৰা ⟦হ'ল|grammar|high⟧।"
        omitted: {"on Friday": medium}
        da: 0.56
  - src: "Anita planted four mango trees behind her house."
    ref: "অনিতাই নিজৰ ঘৰৰ পিছফালে চাৰিজোপা আম গছ ৰুলে।"
    translations:
      - mt: "অনিতাই নিজৰ ⟦গৃহৰ পশ্চাদ্ভাগত|style|low⟧ চাৰিজোপা আম গছ ৰুলে।"
        da: 0.86
      - mt: "অনিতাই নিজৰ ঘৰৰ ⟦আগফালে|mistranslation|high⟧ চাৰিজোপা আম গছ ⟦কাটিলে|mistranslation|very_high⟧।"
        da: 0.23
      - mt: "অনিতাই নিজৰ ঘৰৰ পিছফালে ⟦চাৰিজন|grammar|medium⟧ ⟦কঁঠাল|mistranslation|high⟧ গছ ৰুলে।"
        da: 0.52
seed:
  - src: "Wash your hands with soap before eating."
    ref: "খোৱাৰ আগতে চাবোনেৰে হাত ধুব।"
  - src: "The new road connects twelve villages to the city."
    ref: "নতুন পথটোৱে বাৰখন গাঁৱক চহৰৰ সৈতে সংযোগ কৰে।"
  - src: "Where is the nearest post office?"
    ref: "আটাইতকৈ ওচৰৰ ডাকঘৰটো ক'ত আছে?"
  - src: "My mother goes to the market every morning."
    ref: "মোৰ মা সদায় ৰাতিপুৱা বজাৰলৈ যায়।"
  - src: "The doctor advised him to rest for a week."
    ref: "চিকিৎসকে তেওঁক এসপ্তাহ জিৰণি ল'বলৈ পৰামৰ্শ দিলে।"
  - src: "There is no water in the well this summer."
    ref: "এইবাৰ গৰমকালি কুঁৱাটোত পানী নাই।"
  - src: "All schools will remain closed tomorrow because of the cold."
    ref: "ঠাণ্ডাৰ বাবে কাইলৈ সকলো বিদ্যালয় বন্ধ থাকিব।"
  - src: "We have booked a room for three nights."
    ref: "আমি তিনি ৰাতিৰ বাবে এটা কোঠা বুক কৰিছোঁ।"
  - src: "The price of vegetables has doubled in one month."
    ref: "এমাহতে শাক-পাচলিৰ দাম দুগুণ হৈছে।"
  - src: "Rahul did not answer my letter."
    ref: "ৰাহুলে মোৰ চিঠিৰ উত্তৰ নিদিলে।"
  - src: "Voting will begin at seven in the morning."
    ref: "ৰাতিপুৱা সাত বজাত ভোটগ্ৰহণ আৰম্ভ হ'ব।"
  - src: "These seeds need very little water to grow."
    ref: "এই বীজবোৰ গজিবলৈ অতি কম পানী লাগে।"
  - src: "What time does your shop close in the evening?"
    ref: "আপোনাৰ দোকানখন সন্ধিয়া কেইটা বজাত বন্ধ হয়?"
  - src: "The teacher gave every student a new book."
    ref: "শিক্ষকে প্ৰতিজন ছাত্ৰক এখনকৈ নতুন কিতাপ দিলে।"
  - src: "Five people were injured in a road accident."
    ref: "এটা পথ দুৰ্ঘটনাত পাঁচজন লোক আহত হ'ল।"
  - src: "I have never seen such a big elephant."
    ref: "মই ইমান ডাঙৰ হাতী কেতিয়াও দেখা নাই।"
  - src: "Bring your identity card when you come to the office."
    ref: "কাৰ্যালয়লৈ আহোঁতে আপোনাৰ পৰিচয় পত্ৰখন লৈ আহিব।"
  - src: "The girls are playing football in the field."
    ref: "ছোৱালীবোৰে পথাৰত ফুটবল খেলি আছে।"
  - src: "Mosquitoes breed in standing water and spread disease."
    ref: "মহে জমা পানীত বংশবৃদ্ধি কৰে আৰু ৰোগ বিয়পায়।"
  - src: "Her father sold two cows to repay the loan."
    ref: "তাইৰ দেউতাকে ঋণ পৰিশোধ কৰিবলৈ দুজনী গাই বেচিলে।"
  - src: "This road becomes very dangerous after dark."
    ref: "আন্ধাৰ হোৱাৰ পিছত এই বাটটো বৰ বিপজ্জনক হৈ পৰে।"
  - src: "Will you come to my wedding next month?"
    ref: "অহা মাহত তুমি মোৰ বিয়ালৈ আহিবা নে?"
  - src: "The fire destroyed twenty shops, but nobody died."
    ref: "জুয়ে বিশখন দোকান ধ্বংস কৰিলে, কিন্তু কাৰো মৃত্যু নহ'ল।"
  - src: "Elderly people receive a pension of one thousand rupees every month."
    ref: "বৃদ্ধ লোকসকলে প্ৰতি মাহে এহাজাৰ টকা পেঞ্চন পায়।"
  - src: "Please speak slowly, I do not understand English well."
    ref: "অনুগ্ৰহ কৰি লাহে লাহে কওক, মই ইংৰাজী ভালদৰে বুজি নাপাওঁ।"
  - src: "The workers are demanding higher wages."
    ref: "শ্ৰমিকসকলে অধিক মজুৰি দাবী কৰিছে।"
  - src: "It takes forty minutes to cross the river by boat."
    ref: "নাৱেৰে নৈখন পাৰ হ'বলৈ চল্লিশ মিনিট লাগে।"
  - src: "Sunita won the first prize in the singing competition."
    ref: "সুনীতাই গীতৰ প্ৰতিযোগিতাত প্ৰথম পুৰস্কাৰ পালে।"
  - src: "Smoking is strictly prohibited inside the station."
    ref: "ষ্টেচনৰ ভিতৰত ধূমপান কৰাটো সম্পূৰ্ণ নিষিদ্ধ।"
  - src: "If it rains, we will stay at home."
    ref: "যদি বৰষুণ দিয়ে, আমি ঘৰতে থাকিম।"
  - src: "Pregnant women should eat green vegetables and pulses."
    ref: "গৰ্ভৱতী মহিলাই সেউজীয়া শাক-পাচলি আৰু দাইল খাব লাগে।"
  - src: "The last date for applications is 15 March."
    ref: "আবেদনৰ অন্তিম তাৰিখ 15 মাৰ্চ।"
  - src: "Who left this bag on the table?"
    ref: "এই মোনাখন মেজৰ ওপৰত কোনে এৰি থৈ গ'ল?"
  - src: "My grandfather reads the newspaper without glasses."
    ref: "মোৰ ককাই চশমা নোহোৱাকৈ বাতৰিকাকত পঢ়ে।"
  - src: "Women in our village weave beautiful cloth by hand."
    ref: "আমাৰ গাঁৱৰ মহিলাসকলে হাতেৰে ধুনীয়া কাপোৰ বয়।"
  - src: "The phone is not working because its battery is dead."
    ref: "বেটাৰী শেষ হোৱাৰ বাবে ফোনটোৱে কাম কৰা নাই।"
