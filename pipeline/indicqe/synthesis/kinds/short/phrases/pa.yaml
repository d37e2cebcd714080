# Model-written Punjabi translations, without final punctuation.
"Yes": ਹਾਂ
"No": ਨਹੀਂ
Open: ਖੋਲ੍ਹੋ
Close: ਬੰਦ ਕਰੋ
Start: ਸ਼ੁਰੂ ਕਰੋ
Stop: ਰੋਕੋ
Next: ਅਗਲਾ
Previous: ਪਿਛਲਾ
Accept: ਸਵੀਕਾਰ ਕਰੋ
Reject: ਅਸਵੀਕਾਰ ਕਰੋ
Add: ਜੋੜੋ
Remove: ਹਟਾਓ
Show: ਦਿਖਾਓ
Hide: ਲੁਕਾਓ
Log in: ਲੌਗ ਇਨ ਕਰੋ
Log out: ਲੌਗ ਆਊਟ ਕਰੋ
Buy: ਖਰੀਦੋ
Sell: ਵੇਚੋ
Good morning: ਸ਼ੁਭ ਸਵੇਰ
Good night: ਸ਼ੁਭ ਰਾਤ
Turn left: ਖੱਬੇ ਮੁੜੋ
Turn right: ਸੱਜੇ ਮੁੜੋ
Payment successful: ਭੁਗਤਾਨ ਸਫਲ ਰਿਹਾ
Payment failed: ਭੁਗਤਾਨ ਅਸਫਲ ਰਿਹਾ
Correct answer: ਸਹੀ ਜਵਾਬ
Wrong answer: ਗਲਤ ਜਵਾਬ
Available: ਉਪਲਬਧ
Not available: ਉਪਲਬਧ ਨਹੀਂ ਹੈ
I know: ਮੈਨੂੰ ਪਤਾ ਹੈ
I don't know: ਮੈਨੂੰ ਨਹੀਂ ਪਤਾ
Come in: ਅੰਦਰ ਆਓ
Go outside: ਬਾਹਰ ਜਾਓ
Hot water: ਗਰਮ ਪਾਣੀ
Cold water: ਠੰਢਾ ਪਾਣੀ
New password: ਨਵਾਂ ਪਾਸਵਰਡ
Old password: ਪੁਰਾਣਾ ਪਾਸਵਰਡ
Very good: ਬਹੁਤ ਵਧੀਆ
Very bad: ਬਹੁਤ ਮਾੜਾ
Safe: ਸੁਰੱਖਿਅਤ
Dangerous: ਖ਼ਤਰਨਾਕ
Arrival: ਆਮਦ
Departure: ਰਵਾਨਗੀ
Increase the volume: ਆਵਾਜ਼ ਵਧਾਓ
Decrease the volume: ਆਵਾਜ਼ ਘਟਾਓ
First page: ਪਹਿਲਾ ਪੰਨਾ
Last page: ਆਖਰੀ ਪੰਨਾ
Hello: ਸਤ ਸ੍ਰੀ ਅਕਾਲ
Welcome: ਜੀ ਆਇਆਂ ਨੂੰ
Sorry: ਮਾਫ਼ ਕਰਨਾ
Congratulations: ਵਧਾਈਆਂ
Happy birthday: ਜਨਮਦਿਨ ਮੁਬਾਰਕ
See you again: ਫਿਰ ਮਿਲਾਂਗੇ
How are you?: ਤੁਸੀਂ ਕਿਵੇਂ ਹੋ
I am fine: ਮੈਂ ਠੀਕ ਹਾਂ
What is your name?: ਤੁਹਾਡਾ ਨਾਮ ਕੀ ਹੈ
Where is the hospital?: ਹਸਪਤਾਲ ਕਿੱਥੇ ਹੈ
What is the price?: ਕੀਮਤ ਕੀ ਹੈ
What happened?: ਕੀ ਹੋਇਆ
Why?: ਕਿਉਂ
Please wait: ਕਿਰਪਾ ਕਰਕੇ ਉਡੀਕ ਕਰੋ
Try again: ਦੁਬਾਰਾ ਕੋਸ਼ਿਸ਼ ਕਰੋ
Help me: ਮੇਰੀ ਮਦਦ ਕਰੋ
Call the police: ਪੁਲਿਸ ਨੂੰ ਬੁਲਾਓ
I am hungry: ਮੈਨੂੰ ਭੁੱਖ ਲੱਗੀ ਹੈ
Don't worry: ਚਿੰਤਾ ਨਾ ਕਰੋ
Save: ਸੰਭਾਲੋ
Cancel: ਰੱਦ ਕਰੋ
Search: ਖੋਜੋ
Send a message: ਸੁਨੇਹਾ ਭੇਜੋ
Select a language: ਭਾਸ਼ਾ ਚੁਣੋ
Settings: ਸੈਟਿੰਗਾਂ
Download: ਡਾਊਨਲੋਡ ਕਰੋ
Contact us: ਸਾਡੇ ਨਾਲ ਸੰਪਰਕ ਕਰੋ
File not found: ਫ਼ਾਈਲ ਨਹੀਂ ਮਿਲੀ
Warning: ਚੇਤਾਵਨੀ
No smoking: ਸਿਗਰਟ ਪੀਣਾ ਮਨ੍ਹਾ ਹੈ
Date of birth: ਜਨਮ ਮਿਤੀ
Address: ਪਤਾ
5 minutes: 5 ਮਿੰਟ
200 rupees: 200 ਰੁਪਏ
Today: ਅੱਜ
Minimum age: ਘੱਟੋ-ਘੱਟ ਉਮਰ
Maximum age: ਵੱਧ ਤੋਂ ਵੱਧ ਉਮਰ
Before meals: ਖਾਣੇ ਤੋਂ ਪਹਿਲਾਂ
After meals: ਖਾਣੇ ਤੋਂ ਬਾਅਦ
Profit: ਮੁਨਾਫ਼ਾ
Loss: ਘਾਟਾ
Public: ਜਨਤਕ
Private: ਨਿੱਜੀ
Easy: ਸੌਖਾ
Difficult: ਔਖਾ
Active: ਸਰਗਰਮ
Inactive: ਅਕਿਰਿਆਸ਼ੀਲ
I agree: ਮੈਂ ਸਹਿਮਤ ਹਾਂ
I disagree: ਮੈਂ ਅਸਹਿਮਤ ਹਾਂ
Big house: ਵੱਡਾ ਘਰ
Small house: ਛੋਟਾ ਘਰ
Speak slowly: ਹੌਲੀ ਬੋਲੋ
Sit here: ਇੱਥੇ ਬੈਠੋ
Wash your hands: ਆਪਣੇ ਹੱਥ ਧੋਵੋ
Be careful: ਸਾਵਧਾਨ ਰਹੋ
It is raining: ਮੀਂਹ ਪੈ ਰਿਹਾ ਹੈ
Who are you?: ਤੁਸੀਂ ਕੌਣ ਹੋ
Are you ready?: ਕੀ ਤੁਸੀਂ ਤਿਆਰ ਹੋ
Continue: ਜਾਰੀ ਰੱਖੋ
Edit: ਸੋਧੋ
Share: ਸਾਂਝਾ ਕਰੋ
Confirm: ਪੁਸ਼ਟੀ ਕਰੋ
Read more: ਹੋਰ ਪੜ੍ਹੋ
My account: ਮੇਰਾ ਖਾਤਾ
Privacy policy: ਪਰਦੇਦਾਰੀ ਨੀਤੀ
Error: ਗਲਤੀ
Total amount: ਕੁੱਲ ਰਕਮ
Phone number: ਫ਼ੋਨ ਨੰਬਰ
Signature: ਦਸਤਖਤ
Toilet: ਪਖਾਨਾ
Medicine: ਦਵਾਈ
Milk: ਦੁੱਧ
Book: ਕਿਤਾਬ
Elephant: ਹਾਥੀ
