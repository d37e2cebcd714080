# Model-written Odia translations, without final punctuation.
"Yes": ହଁ
"No": ନା
Open: ଖୋଲନ୍ତୁ
Close: ବନ୍ଦ କରନ୍ତୁ
Start: ଆରମ୍ଭ କରନ୍ତୁ
Stop: ଅଟକାନ୍ତୁ
Next: ପରବର୍ତ୍ତୀ
Previous: ପୂର୍ବବର୍ତ୍ତୀ
Accept: ଗ୍ରହଣ କରନ୍ତୁ
Reject: ପ୍ରତ୍ୟାଖ୍ୟାନ କରନ୍ତୁ
Add: ଯୋଡ଼ନ୍ତୁ
Remove: ହଟାନ୍ତୁ
Show: ଦେଖାନ୍ତୁ
Hide: ଲୁଚାନ୍ତୁ
Log in: ଲଗ୍ ଇନ୍ କରନ୍ତୁ
Log out: ଲଗ୍ ଆଉଟ୍ କରନ୍ତୁ
Buy: କିଣନ୍ତୁ
Sell: ବିକ୍ରି କରନ୍ତୁ
Good morning: ଶୁଭ ସକାଳ
Good night: ଶୁଭ ରାତ୍ରି
Turn left: ବାମକୁ ବୁଲନ୍ତୁ
Turn right: ଡାହାଣକୁ ବୁଲନ୍ତୁ
Payment successful: ପେମେଣ୍ଟ ସଫଳ ହେଲା
Payment failed: ପେମେଣ୍ଟ ବିଫଳ ହେଲା
Correct answer: ସଠିକ୍ ଉତ୍ତର
Wrong answer: ଭୁଲ ଉତ୍ତର
Available: ଉପଲବ୍ଧ
Not available: ଉପଲବ୍ଧ ନାହିଁ
I know: ମୁଁ ଜାଣେ
I don't know: ମୁଁ ଜାଣେ ନାହିଁ
Come in: ଭିତରକୁ ଆସନ୍ତୁ
Go outside: ବାହାରକୁ ଯାଆନ୍ତୁ
Hot water: ଗରମ ପାଣି
Cold water: ଥଣ୍ଡା ପାଣି
New password: ନୂଆ ପାସୱାର୍ଡ
Old password: ପୁରୁଣା ପାସୱାର୍ଡ
Very good: ବହୁତ ଭଲ
Very bad: ବହୁତ ଖରାପ
Safe: ସୁରକ୍ଷିତ
Dangerous: ବିପଜ୍ଜନକ
Arrival: ଆଗମନ
Departure: ପ୍ରସ୍ଥାନ
Increase the volume: ଶବ୍ଦ ବଢ଼ାନ୍ତୁ
Decrease the volume: ଶବ୍ଦ କମାନ୍ତୁ
First page: ପ୍ରଥମ ପୃଷ୍ଠା
Last page: ଶେଷ ପୃଷ୍ଠା
Hello: ନମସ୍କାର
Welcome: ସ୍ୱାଗତ
Sorry: ଦୁଃଖିତ
Congratulations: ଅଭିନନ୍ଦନ
Happy birthday: ଶୁଭ ଜନ୍ମଦିନ
See you again: ପୁଣି ଦେଖା ହେବ
How are you?: ଆପଣ କେମିତି ଅଛନ୍ତି
I am fine: ମୁଁ ଭଲ ଅଛି
What is your name?: ଆପଣଙ୍କ ନାମ କଣ
Where is the hospital?: ଡାକ୍ତରଖାନା କେଉଁଠି
What is the price?: ଦାମ କେତେ
What happened?: କଣ ହେଲା
Why?: କାହିଁକି
Please wait: ଦୟାକରି ଅପେକ୍ଷା କରନ୍ତୁ
Try again: ପୁଣି ଚେଷ୍ଟା କରନ୍ତୁ
Help me: ମୋତେ ସାହାଯ୍ୟ କରନ୍ତୁ
Call the police: ପୋଲିସକୁ ଡାକନ୍ତୁ
I am hungry: ମୋତେ ଭୋକ ଲାଗୁଛି
Don't worry: ଚିନ୍ତା କରନ୍ତୁ ନାହିଁ
Save: ସେଭ୍ କରନ୍ତୁ
Cancel: ବାତିଲ କରନ୍ତୁ
Search: ଖୋଜନ୍ତୁ
Send a message: ବାର୍ତ୍ତା ପଠାନ୍ତୁ
Select a language: ଭାଷା ବାଛନ୍ତୁ
Settings: ସେଟିଂସ
Download: ଡାଉନଲୋଡ୍ କରନ୍ତୁ
Contact us: ଆମ ସହ ଯୋଗାଯୋଗ କରନ୍ତୁ
File not found: ଫାଇଲ ମିଳିଲା ନାହିଁ
Warning: ଚେତାବନୀ
No smoking: ଧୂମପାନ ନିଷେଧ
Date of birth: ଜନ୍ମ ତାରିଖ
Address: ଠିକଣା
5 minutes: ୫ ମିନିଟ୍
200 rupees: ୨୦୦ ଟଙ୍କା
Today: ଆଜି
Minimum age: ସର୍ବନିମ୍ନ ବୟସ
Maximum age: ସର୍ବାଧିକ ବୟସ
Before meals: ଖାଇବା ପୂର୍ବରୁ
After meals: ଖାଇବା ପରେ
Profit: ଲାଭ
Loss: କ୍ଷତି
Public: ସାର୍ବଜନୀନ
Private: ବ୍ୟକ୍ତିଗତ
Easy: ସହଜ
Difficult: କଠିନ
Active: ସକ୍ରିୟ
Inactive: ନିଷ୍କ୍ରିୟ
I agree: ମୁଁ ସହମତ
I disagree: ମୁଁ ସହମତ ନୁହେଁ
Big house: ବଡ଼ ଘର
Small house: ଛୋଟ ଘର
Speak slowly: ଧୀରେ କୁହନ୍ତୁ
Sit here: ଏଠାରେ ବସନ୍ତୁ
Wash your hands: ଆପଣଙ୍କ ହାତ ଧୁଅନ୍ତୁ
Be careful: ସାବଧାନ ରୁହନ୍ତୁ
It is raining: ବର୍ଷା ହେଉଛି
Who are you?: ଆପଣ କିଏ
Are you ready?: ଆପଣ ପ୍ରସ୍ତୁତ କି
Continue: ଜାରି ରଖନ୍ତୁ
Edit: ସମ୍ପାଦନ କରନ୍ତୁ
Share: ସେୟାର କରନ୍ତୁ
Confirm: ନିଶ୍ଚିତ କରନ୍ତୁ
Read more: ଅଧିକ ପଢ଼ନ୍ତୁ
My account: ମୋ ଖାତା
Privacy policy: ଗୋପନୀୟତା ନୀତି
Error: ତ୍ରୁଟି
Total amount: ମୋଟ ରାଶି
Phone number: ଫୋନ ନମ୍ବର
Signature: ଦସ୍ତଖତ
Toilet: ଶୌଚାଳୟ
Medicine: ଔଷଧ
Milk: କ୍ଷୀର
Book: ବହି
Elephant: ହାତୀ
