# Model-written Hindi translations, without final punctuation.
"Yes": हाँ
"No": नहीं
Open: खोलें
Close: बंद करें
Start: शुरू करें
Stop: रोकें
Next: अगला
Previous: पिछला
Accept: स्वीकार करें
Reject: अस्वीकार करें
Add: जोड़ें
Remove: हटाएँ
Show: दिखाएँ
Hide: छिपाएँ
Log in: लॉग इन करें
Log out: लॉग आउट करें
Buy: खरीदें
Sell: बेचें
Good morning: सुप्रभात
Good night: शुभ रात्रि
Turn left: बाएँ मुड़ें
Turn right: दाएँ मुड़ें
Payment successful: भुगतान सफल रहा
Payment failed: भुगतान विफल रहा
Correct answer: सही उत्तर
Wrong answer: गलत उत्तर
Available: उपलब्ध
Not available: उपलब्ध नहीं है
I know: मुझे पता है
I don't know: मुझे नहीं पता
Come in: अंदर आइए
Go outside: बाहर जाइए
Hot water: गर्म पानी
Cold water: ठंडा पानी
New password: नया पासवर्ड
Old password: पुराना पासवर्ड
Very good: बहुत अच्छा
Very bad: बहुत बुरा
Safe: सुरक्षित
Dangerous: खतरनाक
Arrival: आगमन
Departure: प्रस्थान
Increase the volume: आवाज़ बढ़ाएँ
Decrease the volume: आवाज़ घटाएँ
First page: पहला पृष्ठ
Last page: अंतिम पृष्ठ
Hello: नमस्ते
Welcome: स्वागत है
Sorry: माफ़ कीजिए
Congratulations: बधाई हो
Happy birthday: जन्मदिन मुबारक
See you again: फिर मिलेंगे
How are you?: आप कैसे हैं
I am fine: मैं ठीक हूँ
What is your name?: आपका नाम क्या है
Where is the hospital?: अस्पताल कहाँ है
What is the price?: कीमत क्या है
What happened?: क्या हुआ
Why?: क्यों
Please wait: कृपया प्रतीक्षा करें
Try again: फिर से कोशिश करें
Help me: मेरी मदद करो
Call the police: पुलिस को बुलाओ
I am hungry: मुझे भूख लगी है
Don't worry: चिंता मत करो
Save: सहेजें
Cancel: रद्द करें
Search: खोजें
Send a message: संदेश भेजें
Select a language: भाषा चुनें
Settings: सेटिंग्स
Download: डाउनलोड करें
Contact us: हमसे संपर्क करें
File not found: फ़ाइल नहीं मिली
Warning: चेतावनी
No smoking: धूम्रपान निषेध
Date of birth: जन्म तिथि
Address: पता
5 minutes: ५ मिनट
200 rupees: २०० रुपये
Today: आज
Minimum age: न्यूनतम आयु
Maximum age: अधिकतम आयु
Before meals: भोजन से पहले
After meals: भोजन के बाद
Profit: लाभ
Loss: हानि
Public: सार्वजनिक
Private: निजी
Easy: आसान
Difficult: कठिन
Active: सक्रिय
Inactive: निष्क्रिय
I agree: मैं सहमत हूँ
I disagree: मैं असहमत हूँ
Big house: बड़ा घर
Small house: छोटा घर
Speak slowly: धीरे बोलिए
Sit here: यहाँ बैठिए
Wash your hands: अपने हाथ धोएँ
Be careful: सावधान रहें
It is raining: बारिश हो रही है
Who are you?: आप कौन हैं
Are you ready?: क्या आप तैयार हैं
Continue: जारी रखें
Edit: संपादित करें
Share: साझा करें
Confirm: पुष्टि करें
Read more: और पढ़ें
My account: मेरा खाता
Privacy policy: गोपनीयता नीति
Error: त्रुटि
Total amount: कुल राशि
Phone number: फ़ोन नंबर
Signature: हस्ताक्षर
Toilet: शौचालय
Medicine: दवा
Milk: दूध
Book: किताब
Elephant: हाथी
