# Model-written Malayalam translations, without final punctuation.
"Yes": അതെ
"No": അല്ല
Open: തുറക്കുക
Close: അടയ്ക്കുക
Start: ആരംഭിക്കുക
Stop: നിർത്തുക
Next: അടുത്തത്
Previous: മുമ്പത്തേത്
Accept: സ്വീകരിക്കുക
Reject: നിരസിക്കുക
Add: ചേർക്കുക
Remove: നീക്കം ചെയ്യുക
Show: കാണിക്കുക
Hide: മറയ്ക്കുക
Log in: ലോഗിൻ ചെയ്യുക
Log out: ലോഗ് ഔട്ട് ചെയ്യുക
Buy: വാങ്ങുക
Sell: വിൽക്കുക
Good morning: സുപ്രഭാതം
Good night: ശുഭരാത്രി
Turn left: ഇടത്തോട്ട് തിരിയുക
Turn right: വലത്തോട്ട് തിരിയുക
Payment successful: പേയ്മെന്റ് വിജയിച്ചു
Payment failed: പേയ്മെന്റ് പരാജയപ്പെട്ടു
Correct answer: ശരിയായ ഉത്തരം
Wrong answer: തെറ്റായ ഉത്തരം
Available: ലഭ്യമാണ്
Not available: ലഭ്യമല്ല
I know: എനിക്ക് അറിയാം
I don't know: എനിക്ക് അറിയില്ല
Come in: അകത്തേക്ക് വരൂ
Go outside: പുറത്തേക്ക് പോകൂ
Hot water: ചൂടുള്ള വെള്ളം
Cold water: തണുത്ത വെള്ളം
New password: പുതിയ പാസ്‌വേഡ്
Old password: പഴയ പാസ്‌വേഡ്
Very good: വളരെ നല്ലത്
Very bad: വളരെ മോശം
Safe: സുരക്ഷിതം
Dangerous: അപകടകരം
Arrival: ആഗമനം
Departure: പുറപ്പെടൽ
Increase the volume: ശബ്ദം കൂട്ടുക
Decrease the volume: ശബ്ദം കുറയ്ക്കുക
First page: ആദ്യ പേജ്
Last page: അവസാന പേജ്
Hello: നമസ്കാരം
Welcome: സ്വാഗതം
Sorry: ക്ഷമിക്കണം
Congratulations: അഭിനന്ദനങ്ങൾ
Happy birthday: ജന്മദിനാശംസകൾ
See you again: വീണ്ടും കാണാം
How are you?: സുഖമാണോ
I am fine: എനിക്ക് സുഖമാണ്
What is your name?: നിങ്ങളുടെ പേര് എന്താണ്
Where is the hospital?: ആശുപത്രി എവിടെയാണ്
What is the price?: വില എത്രയാണ്
What happened?: എന്ത് സംഭവിച്ചു
Why?: എന്തുകൊണ്ട്
Please wait: ദയവായി കാത്തിരിക്കുക
Try again: വീണ്ടും ശ്രമിക്കുക
Help me: എന്നെ സഹായിക്കൂ
Call the police: പോലീസിനെ വിളിക്കൂ
I am hungry: എനിക്ക് വിശക്കുന്നു
Don't worry: വിഷമിക്കേണ്ട
Save: സേവ് ചെയ്യുക
Cancel: റദ്ദാക്കുക
Search: തിരയുക
Send a message: സന്ദേശം അയയ്ക്കുക
Select a language: ഭാഷ തിരഞ്ഞെടുക്കുക
Settings: ക്രമീകരണങ്ങൾ
Download: ഡൗൺലോഡ് ചെയ്യുക
Contact us: ഞങ്ങളെ ബന്ധപ്പെടുക
File not found: ഫയൽ കണ്ടെത്തിയില്ല
Warning: മുന്നറിയിപ്പ്
No smoking: പുകവലി പാടില്ല
Date of birth: ജനനത്തീയതി
Address: വിലാസം
5 minutes: 5 മിനിറ്റ്
200 rupees: 200 രൂപ
Today: ഇന്ന്
Minimum age: കുറഞ്ഞ പ്രായം
Maximum age: പരമാവധി പ്രായം
Before meals: ഭക്ഷണത്തിന് മുമ്പ്
After meals: ഭക്ഷണത്തിന് ശേഷം
Profit: ലാഭം
Loss: നഷ്ടം
Public: പൊതുവായത്
Private: സ്വകാര്യം
Easy: എളുപ്പം
Difficult: പ്രയാസം
Active: സജീവം
Inactive: നിഷ്ക്രിയം
I agree: ഞാൻ യോജിക്കുന്നു
I disagree: ഞാൻ വിയോജിക്കുന്നു
Big house: വലിയ വീട്
Small house: ചെറിയ വീട്
Speak slowly: പതുക്കെ സംസാരിക്കൂ
Sit here: ഇവിടെ ഇരിക്കൂ
Wash your hands: കൈകൾ കഴുകുക
Be careful: സൂക്ഷിക്കുക
It is raining: മഴ പെയ്യുന്നു
Who are you?: നിങ്ങൾ ആരാണ്
Are you ready?: നിങ്ങൾ തയ്യാറാണോ
Continue: തുടരുക
Edit: എഡിറ്റ് ചെയ്യുക
Share: പങ്കിടുക
Confirm: സ്ഥിരീകരിക്കുക
Read more: കൂടുതൽ വായിക്കുക
My account: എന്റെ അക്കൗണ്ട്
Privacy policy: സ്വകാര്യതാ നയം
Error: പിശക്
Total amount: ആകെ തുക
Phone number: ഫോൺ നമ്പർ
Signature: ഒപ്പ്
Toilet: ശുചിമുറി
Medicine: മരുന്ന്
Milk: പാൽ
Book: പുസ്തകം
Elephant: ആന
