# Model-written Tamil translations, without final punctuation.
"Yes": ஆம்
"No": இல்லை
Open: திற
Close: மூடு
Start: தொடங்கு
Stop: நிறுத்து
Next: அடுத்து
Previous: முந்தையது
Accept: ஏற்கவும்
Reject: நிராகரிக்கவும்
Add: சேர்
Remove: அகற்று
Show: காட்டு
Hide: மறை
Log in: உள்நுழை
Log out: வெளியேறு
Buy: வாங்கு
Sell: விற்கவும்
Good morning: காலை வணக்கம்
Good night: இனிய இரவு
Turn left: இடதுபுறம் திரும்பவும்
Turn right: வலதுபுறம் திரும்பவும்
Payment successful: பணம் செலுத்துதல் வெற்றியடைந்தது
Payment failed: பணம் செலுத்துதல் தோல்வியடைந்தது
Correct answer: சரியான பதில்
Wrong answer: தவறான பதில்
Available: கிடைக்கிறது
Not available: கிடைக்கவில்லை
I know: எனக்குத் தெரியும்
I don't know: எனக்குத் தெரியாது
Come in: உள்ளே வாருங்கள்
Go outside: வெளியே செல்லுங்கள்
Hot water: சூடான நீர்
Cold water: குளிர்ந்த நீர்
New password: புதிய கடவுச்சொல்
Old password: பழைய கடவுச்சொல்
Very good: மிகவும் நல்லது
Very bad: மிகவும் மோசம்
Safe: பாதுகாப்பானது
Dangerous: ஆபத்தானது
Arrival: வருகை
Departure: புறப்பாடு
Increase the volume: ஒலியளவை அதிகரிக்கவும்
Decrease the volume: ஒலியளவைக் குறைக்கவும்
First page: முதல் பக்கம்
Last page: கடைசிப் பக்கம்
Hello: வணக்கம்
Welcome: நல்வரவு
Sorry: மன்னிக்கவும்
Congratulations: வாழ்த்துகள்
Happy birthday: பிறந்தநாள் வாழ்த்துகள்
See you again: மீண்டும் சந்திப்போம்
How are you?: எப்படி இருக்கிறீர்கள்
I am fine: நான் நலமாக இருக்கிறேன்
What is your name?: உங்கள் பெயர் என்ன
Where is the hospital?: மருத்துவமனை எங்கே உள்ளது
What is the price?: விலை என்ன
What happened?: என்ன நடந்தது
Why?: ஏன்
Please wait: தயவுசெய்து காத்திருக்கவும்
Try again: மீண்டும் முயற்சிக்கவும்
Help me: எனக்கு உதவுங்கள்
Call the police: காவல்துறையை அழையுங்கள்
I am hungry: எனக்குப் பசிக்கிறது
Don't worry: கவலைப்படாதீர்கள்
Save: சேமி
Cancel: ரத்துசெய்
Search: தேடு
Send a message: செய்தி அனுப்பவும்
Select a language: மொழியைத் தேர்ந்தெடுக்கவும்
Settings: அமைப்புகள்
Download: பதிவிறக்கு
Contact us: எங்களைத் தொடர்புகொள்ளவும்
File not found: கோப்பு கிடைக்கவில்லை
Warning: எச்சரிக்கை
No smoking: புகைபிடிக்கக் கூடாது
Date of birth: பிறந்த தேதி
Address: முகவரி
5 minutes: 5 நிமிடங்கள்
200 rupees: 200 ரூபாய்
Today: இன்று
Minimum age: குறைந்தபட்ச வயது
Maximum age: அதிகபட்ச வயது
Before meals: உணவுக்கு முன்
After meals: உணவுக்குப் பின்
Profit: லாபம்
Loss: நஷ்டம்
Public: பொது
Private: தனிப்பட்டது
Easy: எளிது
Difficult: கடினம்
Active: செயலில் உள்ளது
Inactive: செயலில் இல்லை
I agree: நான் ஒப்புக்கொள்கிறேன்
I disagree: நான் ஒப்புக்கொள்ளவில்லை
Big house: பெரிய வீடு
Small house: சிறிய வீடு
Speak slowly: மெதுவாகப் பேசுங்கள்
Sit here: இங்கே உட்காருங்கள்
Wash your hands: கைகளைக் கழுவுங்கள்
Be careful: கவனமாக இருங்கள்
It is raining: மழை பெய்கிறது
Who are you?: நீங்கள் யார்
Are you ready?: நீங்கள் தயாரா
Continue: தொடரவும்
Edit: திருத்து
Share: பகிர்
Confirm: உறுதிப்படுத்து
Read more: மேலும் படிக்கவும்
My account: எனது கணக்கு
Privacy policy: தனியுரிமைக் கொள்கை
Error: பிழை
Total amount: மொத்தத் தொகை
Phone number: தொலைபேசி எண்
Signature: கையொப்பம்
Toilet: கழிப்பறை
Medicine: மருந்து
Milk: பால்
Book: புத்தகம்
Elephant: யானை
