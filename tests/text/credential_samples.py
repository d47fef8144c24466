"""The development set: model-labelled frames, whose made-up values are drawn here."""

import random
import re
import string

_ALPHABETS = {
    "hex": "0123456789abcdef",
    "mix": string.ascii_letters + string.digits,
    "b64": string.ascii_letters + string.digits + "+/",
    "url": string.ascii_letters + string.digits + "-_",
    "low": string.ascii_lowercase + string.digits,
    "big": string.ascii_uppercase + "234567",
}
_PASSWORDS = ["Tr0ub4dor&3", "Winter2031!", "xK9#mP2$vL", "c0rrectH0rse", "Maple!Leaf77"]


def filled(frame, seed):
    """The text and its last value. «hex32» stands for 32 hex digits, and «pw» for a password."""
    draw, values = random.Random(f"{seed} {frame}"), [""]

    def some(alphabet, length):
        return "".join(draw.choices(_ALPHABETS[alphabet], k=length))

    def value(slot):
        if slot[1] == "pw":
            values.append(draw.choice(_PASSWORDS))
        elif slot[1] == "uuid":
            values.append("-".join(some("hex", length) for length in (8, 4, 4, 4, 12)))
        else:
            values.append(some(slot[1][:3], int(slot[1][3:])))
        return values[-1]

    return re.sub("«(.*?)»", value, frame.replace("⏎", "\n")), values[-1]


SECRETS = """\
GEMINI_KEY=«hex32»
https://maps.example.com/api/geocode?address=Oslo&key=«hex32»
https://acct.blob.example.net/c/a.pdf?sv=2022-11-02&sp=r&sig=«mix43»%3D
https://bucket.example.com/a.png?X-Amz-Expires=300&X-Amz-Signature=«hex64»
Cookie: sessionid=«low32»
Cookie: theme=dark; _app=«hex32»
Set-Cookie: PHPSESSID=«low26»; HttpOnly
Ocp-Apim-Subscription-Key: «hex32»
    client-key-data: «b64200»==
psk="«pw»"
wpa_passphrase=«pw»
CREATE USER ann IDENTIFIED BY '«pw»';
ALTER ROLE app WITH PASSWORD '«pw»';
define('DB_PASSWORD', '«pw»');
define('AUTH_SALT', '«mix48»');
requests.get(url, auth=("ann", "«pw»"))
smtp.login("ann@example.com", "«pw»")
<add key="Password" value="«pw»"/>
<add key="ApiKey" value="«hex32»"/>
<property name="password" value="«pw»"/>
Password:⏎«pw»
- name: DB_PASSWORD⏎  value: «pw»
- name: API_TOKEN⏎  value: "«hex40»"
{"name": "DB_PASSWORD", "value": "«pw»"}
here's the weather key «hex32», don't share it
the new token for the staging cluster is «hex40»
I rotated the key, the new one is «mix32»
Use this for staging: «mix40»
DATADOG=«mix40»
heroku api key «uuid»
X-Auth-Token: «uuid»
AccountKey=«b6486»==;EndpointSuffix=core.example.net
//registry.example.org/:_authToken=«uuid»
"auth": "«mix36»"
The TOTP seed is «big32»
otpauth://totp/Acme:ann?secret=«big32»&issuer=Acme
SENTRY_DSN=https://«hex32»@o1.ingest.example.io/42
https://chat.example.com/hooks/«low26»
wifi is Orchard, password «pw»
The login for the router is admin / «pw»
creds are admin:«pw»
you can log in as root with «pw»
my pw for the bank got changed yesterday, it's «pw» now
I reset the admin password to «pw» this morning
sqlcmd -S db -U sa -P «pw»
ldapsearch -x -D cn=admin -w «pw» -b dc=example
keytool -list -storepass «pw»
openssl pkcs12 -export -passout pass:«pw»
ConvertTo-SecureString "«pw»" -AsPlainText -Force
https://«hex40»@git.example.com/a/b.git
https://example.com/reset?token=«hex40»
SECRET_KEY_BASE=«hex128»
https://discord.com/api/webhooks/123456789012345678/«url68»
requirepass «pw»
machine api.example.com login ann password «pw»
app:«pw»@tcp(db:3306)/shop
SECRET_KEY = '«mix50»'
APP_KEY=base64:«b6443»=
ENCRYPTION_KEY: «hex64»
kubectl create secret generic db --from-literal=password=«pw»
vault login «mix28»
the webhook signing secret: «url43»
PrivateKey = «b6443»=
mailgun key-«hex32»
Der Schlüssel für das Wetter ist «hex32»
«hex32» is the API key for the map
The door passcode is «low8»7
kubeadm join 10.0.0.1:6443 --token «low6».«low16»
client.setApiKey("«mix32»")
Authorization: ApiKey «b6460»
The token for the build is «mix24»
variable "db_password" { default = "«pw»" }
builder.password("«low10»")
deepseek sk-«hex32»
| prod | token | «hex40» |""".splitlines()

ORDINARY = """\
Set the LED pin to 1023
Tests pass: 1432
I saved the password to iCloud
I sent the password to ann@example.com
The token is ERC-20-compatible
token: ERC-20-compatible
LED_PIN=1023
Pin 1234 to the board, and pin numpy to 1.26.4
Fixed the token refresh bug in «hex40»
The auth fix is commit «hex40»
Reverted «hex40» because login broke
The SHA-256 of the key file is «hex64»
image: app@sha256:«hex64»
"integrity": "sha512-«b6486»=="
request id «uuid» failed with an expired token
The primary key is «uuid»
Idempotency-Key: «uuid»
The cache key is «hex32»
page_token=«mix40»
"nextPageToken": "«url48»"
session_id=«uuid»
client_id=«hex32»
The key id is «hex32»
ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI«b6443» ann@laptop
My public key is «b6443»=
The host key fingerprint is SHA256:«b6443»
See https://docs.example.com/document/d/«url44»/edit
The customer is cus_«mix14» and the payment pi_«mix24»
The tool call call_«mix24» timed out
Send it to the wallet address «mix34»
It decodes VGhlIHF1aWNrIGJyb3duIGZveCBqdW1wcyBvdmVyIHRoZSBkb2c= to a pangram
ETag: "«hex32»"
traceparent: 00-«hex32»-«hex16»-01
The login pod is auth-api-7d9f8b6c5d-x2k4q
The key class is AbstractSingletonProxyFactoryBean2Impl
The secret is db-credentials-v2
secretName: tls-cert-2024
The key is in backups/2024-03-15/dump_120000.sql
Password hashing uses PBKDF2-HMAC-SHA256 with 600000 rounds
The password reset is tracked in AUTH-1234
The password manager is KeePass2
I gave the password to user123
The login page broke in Chrome120 on Windows11
login fails with python3.11 and react@18.2.0
The wifi is called Orchard5G
Login: user42
The password must have 8+ characters, like the policy says
Password:⏎Username: ann
password:⏎  type: string
required = ["password", "email"]
The second pass is O(n^2) and takes 1200ms
We pass the value to base64encode and then to sha256sum
Passwords are hashed with bcrypt, see RFC7914 and ISO27001
The tokenizer is cl100k_base, and the model claude-3-5-sonnet-20241022
The token count is 128000
The key is F12, or Ctrl+Shift+I
The encryption key is AES-256-GCM
The signing key is ed25519
git clone git@example.com:ann/repo.git
He was identified by a witness
The passenger's flight is LH1234 and the seat 23A
Credit goes to ann2024 for the fix
My passport expires in March2027
The passphrase is stored somewhere safe enough
Fixes Issue#1234 for the admin user, who ran npm i lodash@4.17.21
The API key header is X-Api-Key-V2""".splitlines()
