# Model-written Gujarati translations, without final punctuation.
"Yes": હા
"No": ના
Open: ખોલો
Close: બંધ કરો
Start: શરૂ કરો
Stop: રોકો
Next: આગલું
Previous: પાછલું
Accept: સ્વીકારો
Reject: નકારો
Add: ઉમેરો
Remove: દૂર કરો
Show: બતાવો
Hide: છુપાવો
Log in: લૉગ ઇન કરો
Log out: લૉગ આઉટ કરો
Buy: ખરીદો
Sell: વેચો
Good morning: સુપ્રભાત
Good night: શુભ રાત્રિ
Turn left: ડાબે વળો
Turn right: જમણે વળો
Payment successful: ચુકવણી સફળ થઈ
Payment failed: ચુકવણી નિષ્ફળ થઈ
Correct answer: સાચો જવાબ
Wrong answer: ખોટો જવાબ
Available: ઉપલબ્ધ
Not available: ઉપલબ્ધ નથી
I know: મને ખબર છે
I don't know: મને ખબર નથી
Come in: અંદર આવો
Go outside: બહાર જાઓ
Hot water: ગરમ પાણી
Cold water: ઠંડું પાણી
New password: નવો પાસવર્ડ
Old password: જૂનો પાસવર્ડ
Very good: ખૂબ સરસ
Very bad: ખૂબ ખરાબ
Safe: સુરક્ષિત
Dangerous: જોખમી
Arrival: આગમન
Departure: પ્રસ્થાન
Increase the volume: અવાજ વધારો
Decrease the volume: અવાજ ઘટાડો
First page: પ્રથમ પૃષ્ઠ
Last page: છેલ્લું પૃષ્ઠ
Hello: નમસ્તે
Welcome: સ્વાગત છે
Sorry: માફ કરશો
Congratulations: અભિનંદન
Happy birthday: જન્મદિવસની શુભેચ્છા
See you again: ફરી મળીશું
How are you?: તમે કેમ છો
I am fine: હું મજામાં છું
What is your name?: તમારું નામ શું છે
Where is the hospital?: હોસ્પિટલ ક્યાં છે
What is the price?: કિંમત શું છે
What happened?: શું થયું
Why?: શા માટે
Please wait: કૃપા કરીને રાહ જુઓ
Try again: ફરી પ્રયાસ કરો
Help me: મને મદદ કરો
Call the police: પોલીસને બોલાવો
I am hungry: મને ભૂખ લાગી છે
Don't worry: ચિંતા ન કરો
Save: સાચવો
Cancel: રદ કરો
Search: શોધો
Send a message: સંદેશ મોકલો
Select a language: ભાષા પસંદ કરો
Settings: સેટિંગ્સ
Download: ડાઉનલોડ કરો
Contact us: અમારો સંપર્ક કરો
File not found: ફાઇલ મળી નથી
Warning: ચેતવણી
No smoking: ધૂમ્રપાન નિષેધ
Date of birth: જન્મ તારીખ
Address: સરનામું
5 minutes: ૫ મિનિટ
200 rupees: ૨૦૦ રૂપિયા
Today: આજે
Minimum age: લઘુત્તમ ઉંમર
Maximum age: મહત્તમ ઉંમર
Before meals: ભોજન પહેલાં
After meals: ભોજન પછી
Profit: નફો
Loss: નુકસાન
Public: જાહેર
Private: ખાનગી
Easy: સરળ
Difficult: મુશ્કેલ
Active: સક્રિય
Inactive: નિષ્ક્રિય
I agree: હું સંમત છું
I disagree: હું અસંમત છું
Big house: મોટું ઘર
Small house: નાનું ઘર
Speak slowly: ધીમે બોલો
Sit here: અહીં બેસો
Wash your hands: તમારા હાથ ધુઓ
Be careful: સાવચેત રહો
It is raining: વરસાદ પડી રહ્યો છે
Who are you?: તમે કોણ છો
Are you ready?: શું તમે તૈયાર છો
Continue: ચાલુ રાખો
Edit: સંપાદિત કરો
Share: શેર કરો
Confirm: પુષ્ટિ કરો
Read more: વધુ વાંચો
My account: મારું ખાતું
Privacy policy: ગોપનીયતા નીતિ
Error: ભૂલ
Total amount: કુલ રકમ
Phone number: ફોન નંબર
Signature: સહી
Toilet: શૌચાલય
Medicine: દવા
Milk: દૂધ
Book: પુસ્તક
Elephant: હાથી
