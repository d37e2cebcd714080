# Model-written Maithili translations, without final punctuation.
"Yes": हँ
"No": नहि
Open: खोलू
Close: बन्न करू
Start: शुरू करू
Stop: रोकू
Next: अगिला
Previous: पछिला
Accept: स्वीकार करू
Reject: अस्वीकार करू
Add: जोड़ू
Remove: हटाउ
Show: देखाउ
Hide: नुकाउ
Log in: लॉग इन करू
Log out: लॉग आउट करू
Buy: कीनू
Sell: बेचू
Good morning: सुप्रभात
Good night: शुभ रात्रि
Turn left: बामा मुड़ू
Turn right: दहिना मुड़ू
Payment successful: भुगतान सफल भेल
Payment failed: भुगतान विफल भेल
Correct answer: सही उत्तर
Wrong answer: गलत उत्तर
Available: उपलब्ध
Not available: उपलब्ध नहि अछि
I know: हमरा बुझल अछि
I don't know: हमरा नहि बुझल अछि
Come in: भीतर आउ
Go outside: बाहर जाउ
Hot water: गरम पानि
Cold water: ठंढा पानि
New password: नव पासवर्ड
Old password: पुरान पासवर्ड
Very good: बहुत नीक
Very bad: बहुत खराब
Safe: सुरक्षित
Dangerous: खतरनाक
Arrival: आगमन
Departure: प्रस्थान
Increase the volume: आवाज बढ़ाउ
Decrease the volume: आवाज घटाउ
First page: पहिल पृष्ठ
Last page: अंतिम पृष्ठ
Hello: प्रणाम
Welcome: स्वागत अछि
Sorry: क्षमा करू
Congratulations: बधाइ
Happy birthday: जन्मदिनक शुभकामना
See you again: फेर भेंट होयत
How are you?: अहाँ केहन छी
I am fine: हम ठीक छी
What is your name?: अहाँक नाम की अछि
Where is the hospital?: अस्पताल कतय अछि
What is the price?: दाम कतेक अछि
What happened?: की भेल
Why?: किएक
Please wait: कृपया प्रतीक्षा करू
Try again: फेरसँ प्रयास करू
Help me: हमर मदति करू
Call the police: पुलिसकेँ बजाउ
I am hungry: हमरा भूख लागल अछि
Don't worry: चिन्ता नहि करू
Save: सहेजू
Cancel: रद्द करू
Search: ताकू
Send a message: संदेश पठाउ
Select a language: भाषा चुनू
Settings: सेटिंग
Download: डाउनलोड करू
Contact us: हमरासँ संपर्क करू
File not found: फाइल नहि भेटल
Warning: चेतावनी
No smoking: धूम्रपान निषेध
Date of birth: जन्म तिथि
Address: पता
5 minutes: ५ मिनट
200 rupees: २०० टाका
Today: आइ
Minimum age: न्यूनतम आयु
Maximum age: अधिकतम आयु
Before meals: भोजनसँ पहिने
After meals: भोजनक बाद
Profit: लाभ
Loss: हानि
Public: सार्वजनिक
Private: निजी
Easy: सहज
Difficult: कठिन
Active: सक्रिय
Inactive: निष्क्रिय
I agree: हम सहमत छी
I disagree: हम असहमत छी
Big house: पैघ घर
Small house: छोट घर
Speak slowly: आस्ते बाजू
Sit here: एतय बैसू
Wash your hands: अपन हाथ धोउ
Be careful: सावधान रहू
It is raining: बरखा भऽ रहल अछि
Who are you?: अहाँ के छी
Are you ready?: की अहाँ तैयार छी
Continue: जारी राखू
Edit: संपादित करू
Share: साझा करू
Confirm: पुष्टि करू
Read more: आओर पढ़ू
My account: हमर खाता
Privacy policy: गोपनीयता नीति
Error: त्रुटि
Total amount: कुल राशि
Phone number: फोन नंबर
Signature: हस्ताक्षर
Toilet: शौचालय
Medicine: दवाइ
Milk: दूध
Book: पोथी
Elephant: हाथी
