package mask_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/mask/masktest"
)

// wantJust checks that the secret goes whole, and nothing around it does.
func wantJust(t *testing.T, place, secret, placeholder string) {
	t.Helper()
	if got, want := masked(fmt.Sprintf(place, secret)), fmt.Sprintf(place, placeholder); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestContextsThatGiveASecretAway(t *testing.T) {
	made := masktest.New(2)
	password, token := "Vq"+made.Random(masktest.Alnum, 8)+"7z", made.Random(masktest.Hex, 40)
	for _, place := range []string{
		"- name: DB_PASSWORD\n  value: %s\n", `{"name":"DB_PASSWORD","value":"%s"}`, `env {"name": "DB_PASSWORD", "value": "%s"}`, "<password>%s</password>",
		"define('DB_PASSWORD', '%s');", "CREATE USER a WITH PASSWORD '%s';", "CREATE USER a IDENTIFIED WITH native BY '%s';", "machine h login a password %s\n",
		"**Password:** `%s`", "**Password**: %s", "\x1b[34m\"password\"\x1b[0m: \x1b[32m\"%s\"\x1b[0m", "数据库密码：%s", "密码是%s帮我连", `{"密码":"%s"}`,
		"my password is %s.", "A=${DB_PASSWORD:-%s}", `DB_PASSWORD="${OTHER:-%s}"`, "root:%s@tcp(db:3306)/app", "PGPASSWORD=%s psql app",
		"mysql -u root -p%s app", "mysqldump -p'%s' app", "sshpass -p %s ssh host", "docker login -u a -p %s", "redis-cli -h db -a %s ping",
		"define( 'DB_PASSWORD', '%s' );", "az login -u a -p '%s' --tenant t", "sqlcmd -U sa -P %s", "user: pi\npw: %s", "echo 'deploy:%s' | chpasswd", "echo %s | sudo -S make",
		"# host:port\ndb.internal:5432:app:al:%s\n", "*:*:*:al:%s", "db:\n  password: >-\n    %s\n  host: h\n", `smtp.login(sender, "%s")`,
		"getConnection(\n\t\"jdbc:h2:mem:a\",\n\t\"sa\", \"%s\");", "setPassword('%s')", `{"element":"Password box","ref":"e1","text":"%s"}`,
		"variable \"db_password\" {\n  type    = string\n  default = \"%s\"\n  description = \"The default one\"\n}", "jdbc:oracle:thin:al/%s@db:1521/x", "const dbPassword =\n  '%s';", "  password:\n    \"%s\",",
		"keytool -storepass %s", "user: al\npass: %s", "my pw is %s, go on", `I set the password to "%s"`, "use %s as the password", "temporary password is generated for root@localhost: %s\n", "env.DB_PASSWORD ?? '%s'",
	} {
		wantJust(t, place, password, "[MASKED:password-1]")
	}
	for _, place := range []string{
		`const apiKey: string = "%s";`, `getenv("API_KEY", "%s")`, "ENV API_TOKEN %s", "aws configure set aws_secret_access_key %s", "令牌：%s。",
		"\x1b[01;31m\x1b[KAPI_KEY\x1b[m\x1b[K=%s", `<add key="ApiKey" value="%s"/>`, "  client-key-data: %s\n", `{"apiKeys":["%s"]}`, "| api_key | %s |",
		"const apiKey: string =\n  \"%s\";", `setx API_KEY "%s"`, `gh secret set DEPLOY --body "%s"`,
		"ts.set_token('%s')", "'x-rapidapi-key': '%s',", "token: |\r\n  %s\r\nuser: al",
		"My weather API key is %s and it works", "地图 key 用这个：%s", "The DNS token (edit only): %s\n", `let speechKey = "%s"`, "SK = '%s'", "the maps key is %s. Use it", "token 换成 %s 再试", "wandb login %s", "{ securityCode: '%s' }",
	} {
		wantJust(t, place, token, "[MASKED:secret-1]")
	}
	for _, place := range []string{
		"https://%s@host/a.git", "Cookie: lang=en; id=%s; a=1", "Set-Cookie: id=%s; Path=/", `{"cookie":"id=%s"}`, "/k?a=1&X-Amz-Signature=%s&b=2", "/c?sig=%s", "curl host -b 'a=1; id=%s'",
	} {
		wantJust(t, place, token, "[MASKED:auth-token-1]")
	}
	wantJust(t, `get(url, auth=("al", "%s"))`, password, "[MASKED:password-1]")
	wantJust(t, "pg://app:%s@db:5432/x", "p@ss/"+password, "[MASKED:password-1]")
	wantJust(t, "https://al:%s@gitlab/team/lib.git@release/1.2", password, "[MASKED:password-1]")
	wantJust(t, "/bot%s/getMe", "1234567890:AA"+token[:33], "[MASKED:telegram-token-1]")
	wantJust(t, "client-key-data: %s\n", strings.Repeat(token, 200), "[MASKED:secret-1]")
	for _, odd := range []string{"k3'" + password, "Xy(" + password + ")", "!" + password, "red green blue", "Summer.Rain"} {
		wantJust(t, "A=1\nexport DB_PASSWORD=%s\nB=2", odd, "[MASKED:password-1]")
	}
	for place, chosen := range map[string]string{
		"log in with al@example.com / %s and look": "Red#Fox42", "账号 al，%s": "red_fox42!", "the sudo password is %s, go on": "redfox1987",
		"  POSTGRES_PASSWORD: %s\n": "redFox", "  password: %s # of the db\n": "redfox", "授权码是 %s，用它": "redfoxden", "[db]\npasswd = %s\n": "redfoxden",
	} {
		wantJust(t, place, chosen, "[MASKED:password-1]")
	}
	wantJust(t, "secret: |\n  %s\nuser: al", token+"\n  "+token[1:], "[MASKED:secret-1]\n  [MASKED:secret-2]")
	wantJust(t, `JWT_SECRET="%s"`, "red green blue", "[MASKED:secret-1]")
	wantJust(t, `password = "%s"`, "red green blue", "[MASKED:password-1]")
	wantJust(t, "password: %s", "!"+password, "[MASKED:password-1]")
	wantJust(t, "API_KEYS=%s\nA=1", token+","+token[1:], "[MASKED:secret-1],[MASKED:secret-2]")
}

func TestPiecesOfAPrivateKey(t *testing.T) {
	block, lines := masktest.New(1).PEM()
	wantJust(t, "the end:\n%s\nafter", block[strings.Index(block, lines[1])+50:], "[MASKED:private-key-1]")
	for from := range 3 {
		array, _ := json.Marshal(append(strings.SplitAfter(block, "\n")[from:], "kept"))
		got := masked(`{"out":` + dumptest.Quote(string(array)) + "}")
		if strings.Count(got, "[MASKED:private-key-1]") != len(lines)+2-from || !strings.Contains(got, "kept") || !json.Valid([]byte(got)) {
			t.Error(got)
		}
	}
}

func TestATermSpelledInEscapes(t *testing.T) {
	if got := mask.New(mask.Options{Terms: []string{"星河"}}).Text(`got "\u661F\u6cb3" 星河`); got != `got "[MASKED:term-1]" [MASKED:term-1]` {
		t.Error(got)
	}
}

func TestATermIsFoundThroughEveryEscape(t *testing.T) {
	m := mask.New(mask.Options{Terms: []string{"𠮷田", "Émile"}})
	for _, text := range []string{`\ud842\udfb7\u7530`, `\\u00e9MILE`, "%C3%A9mIle", "Ém\x1b[1mile"} {
		if got := m.Text(text); placeholder.ReplaceAllString(got, "X") != "X" {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestATermInAnyCaseOfAnyAlphabet(t *testing.T) {
	m := mask.New(mask.Options{Terms: []string{"иванов", "Οδός", "émile žola"}})
	if got := m.Text(`Иванов ИвАнОв \u0418\u0432\u0430\u043d\u043e\u0432 ΟΔΌΣ \u00c9mile \u017dola 星`); got != strings.Repeat("[MASKED:term-1] ", 3)+"[MASKED:term-2] [MASKED:term-3] 星" {
		t.Error(got)
	}
}

func TestTheEndOfAKeyThatPruningCutThrough(t *testing.T) {
	key := masktest.New(1).Key()
	m := knowing(mask.Options{}, key)
	if got := m.Clone().Text("[cut]" + key[9:] + " and " + key); got != "[cut][MASKED:api-key-1] and [MASKED:api-key-1]" {
		t.Error(got)
	}
}

func TestCodeNearANameIsLeftAlone(t *testing.T) {
	for _, text := range []string{
		"the password is required", "privateKey ed25519.PrivateKey", "password [32]byte", `get("password", "username")`, "apiKey: string = config.key", "密码是必填项", "密码：至少8位",
		"TOKEN=get_token()", "MAX_TOKENS=default_limit", `{"tokens":["hello","utf8"]}`, "Cookie: lang=en", "identified by 'name'", "<password>${PW}</password>",
		"DB_PASSWORD=Settings.DB_PASSWORD", "password:\n  \"label2x\": a", "variable \"db_password\" {\n  default = null\n}", "variable \"db_password\" {}\nvariable \"region\" {\n  default = \"us-east-1\"\n}", "jdbc:oracle:thin:@//db:1521/x", `gh secret set A --body "$A"`,
		"mysql -u root -p app2024", "docker run --name mysql -p3306:3306 image",
		"login.password=Mot de passe", "'password' => 'required|min:8'", "  password: string\n", "  DB_PASSWORD: SecretStr\n", "  password: hashedPassword\n",
		"password: |\n  Ask your admin\n", `login("al", "al@example2.com")`, `getToken("github2")`, "login fails in Issue #4211 with React@18.2", "sudo ssh root@server01",
		"2001:5432:ab:cd:ef01", "*:*:*:*:*:*:*:*", "arn:*:iam:eu:role/a", "main.go:543:12: undefined", "echo $PW | sudo -S make", "X-Idempotency-Key: 4f1c9a7be02d4c58a6e3", "the password is chacha20",
		"second pass: 64-bit", "{password:a!==B}", "API_KEY=你的密钥", "password: 'Contraseña'", "pg://USER:PASSWORD@HOST", `"ask-password": "1.7.1"`, "the public key is 4f1c9a7be02d4c58a6e34f1c9a7be02d",
		"key fingerprint: 4f1c9a7be02d4c58a6e34f1c9a7be02d", "the group key is 3850b7bc-b9fe-48cf-b3ea-673b53443158",
	} {
		if got := masked(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}
