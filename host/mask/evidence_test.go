package mask_test

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/dump/dumptest"
	"github.com/dsh-retake/dsh-retake/host/mask"
	"github.com/dsh-retake/dsh-retake/host/mask/masktest"
)

// margins gives the start of a numbered line as each tool writes it.
var margins = map[string]string{
	"none": "%.0s", "read": "%s: ", "grep": "Line %s: ", "grep -n": "conf/a.yml:%s:", "grep -C": "conf/a.yml-%s-",
	"cat -n": "     %s\t", "added": "+%.0s", "removed": "-%.0s", "log": "2026-03-04T10:00:0%s.120Z INFO [web] ",
	"compose": "db-1  | %.0s", "syslog": "Mar  4 10:00:0%s app[12]: ",
}

func behind(margin, text string) string {
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = fmt.Sprintf(margin, fmt.Sprint(i+1)) + lines[i]
	}
	return strings.Join(lines, "\n")
}

// wantGone checks that exactly the secret goes, behind every margin and inside a JSON string.
func wantGone(t *testing.T, place, secret string) {
	t.Helper()
	for name, margin := range margins {
		for _, wrap := range []func(string) string{strings.Clone, func(s string) string { return `{"file":` + dumptest.Quote(s) + "}" }} {
			got := placeholder.ReplaceAllString(masked(wrap(behind(margin, fmt.Sprintf(place, secret)))), "X")
			if got != wrap(behind(margin, fmt.Sprintf(place, "X"))) {
				t.Errorf("behind the margin %q: %q", name, got)
			}
		}
	}
}

func TestNeighboursGiveAPasswordAwayBehindAnyMargin(t *testing.T) {
	for _, place := range []string{
		"The password for the database is %s", "login: admin, pass: %s", "Password:\n%s", "数据库的密码改成了 %s，别外传",
		"user,password,team\nal,%s,ops", "| User | Password |\n|---|---|\n| al | %s |", "| 账号 | 密码 |\n| al | %s |",
		"NAME   PASSWORD   AGE\nal     %s   3d", "DB_PASSWORD_REPLICA=%s", "PASS=%s", `{"pass":"%s"}`,
		"env:\n  - name: DB_PASSWORD\n    value: %s", "stringData:\n  api_token: |\n    %s", "use %s as the wifi password",
	} {
		for _, password := range []string{"Zebra" + "Fin2041", "tr0ub" + "4dor&3"} {
			wantGone(t, place, password)
		}
	}
}

func TestAKeyThatASentenceNamesIsMasked(t *testing.T) { wantGone(t, "my key is %s", "Kx9mQ2"+"vL7pRw") }

func TestPlacesGiveASecretAway(t *testing.T) {
	for place, secret := range map[string]string{
		"10.0.0.4 root %s 看看磁盘": "tinfoil88", "the p12 is protected with %s": "Falcon.Export.9", "try %s": "Maple!" + "Run77",
		`s.login(SENDER, "%s")`: "zilr dxta lhdk", "htpasswd -b a.txt al %s": "opensesame", "the PIN is %s": "4821",
		"machine h\n  login al\n  password %s": "fluffy", "NEO4J_AUTH=%s": "neo4j/nodes4days",
		"INSERT INTO a (login, password) VALUES\n  ('al', '%s');": "M00nlit_Yard", "Your recovery codes:\n  %s": "25771-98517",
		`connect("db", "club", "%s", "site")`: "badminton09", "sqlplus -s al/%s@db.example": "Inv0ices_12",
		"账号 al/%s 登录": "zxc246810", "made a user (password `%s`)": "cedar-comet-forty", "keyPassword '%s'": "S1gn.my.key",
		"Backup codes (use each once)\n\n%s": "7c2e1-90b4d", "试试 %s": strings.Repeat("4f1c9a7b", 4) + ".q7XwK2pZr9VbT4mH",
		"const key = process.env.JWT_SECRET || '%s';": "mossy-stone",
		"my wallet phrase: %s":                        strings.Repeat("ribbon canyon ", 5) + "fossil orbit",
	} {
		wantGone(t, place, secret)
	}
}

// Nothing in a plain word speaks against it, so only the syntax around it can.
func TestSyntaxGivesAPlainWordAway(t *testing.T) {
	for _, place := range []string{
		"sshpass -p %s ssh host", "ldapsearch -D cn=al -w %s", "curl -u al:%s host", "tool --password %s -v",
		"openssl pkcs12 -export -passout pass:%s", "echo %s | sudo -S make", "Server=db;Password=%s;Uid=sa",
		"field.setPassword('%s')", "password:\n  %s",
	} {
		wantGone(t, place, "walrus")
	}
	wantGone(t, "Authorization: Bearer %s", "devbox42")
	wantJust(t, `log {"password": %s, "a": 1}`, "48291", "[MASKED:password-1]")
}

func TestPunctuationInAValueDoesNotMakeItCode(t *testing.T) {
	wantGone(t, "Server=db;Password=%s;Uid=sa", "Barley(77)k")
	wantGone(t, "define( 'AUTH_SALT', '%s' );", "qZ^4w>Jx7T;k*9Vd-N%2f&Hq")
}

func TestANameLabelsAValueOfAnyShape(t *testing.T) {
	made := masktest.New(1)
	for _, place := range []string{"API_KEY_WEATHER=%s", "client_secret: %s", `{"accessToken": "%s"}`, "id,secret\n1,%s"} {
		for _, value := range []string{"marmalade", made.Random(masktest.Hex, 40), madeUpUUID(made)} {
			wantGone(t, place, value)
		}
	}
}

func madeUpUUID(made masktest.Maker) string {
	hex := made.Random(masktest.Hex, 32)
	return strings.Join([]string{hex[:8], hex[8:12], hex[12:16], hex[16:20], hex[20:]}, "-")
}

func TestRandomValuesAreMaskedWithNoContext(t *testing.T) {
	const tries = 1000
	for _, c := range []struct {
		alphabet           string
		length, mostMissed int
	}{
		{masktest.Alnum, 16, 200}, {masktest.Alnum, 24, 60}, {masktest.Alnum, 40, 10}, {masktest.Base64, 44, 20},
		{masktest.URLSafe, 43, 20}, {masktest.Base32, 32, 150}, {masktest.Alnum[26:], 32, 50},
	} {
		made, missed := masktest.New(1), 0
		for range tries {
			if masked("got "+made.Random(c.alphabet, c.length)+" back") != "got [MASKED:secret-1] back" {
				missed++
			}
		}
		if t.Logf("%d of %s: missed %d of %d", c.length, c.alphabet, missed, tries); missed > c.mostMissed {
			t.Errorf("want at most %d", c.mostMissed)
		}
	}
}

func TestWhatOnlyLooksRandomStays(t *testing.T) {
	made := masktest.New(1)
	random := made.Random(masktest.Alnum, 32)
	picture := "iVBORw0KGgo" + made.Random(masktest.Base64, 200_000)
	for _, text := range []string{
		made.Random(masktest.Hex, 40) + " Fix the token refresh", "id: " + madeUpUUID(made), "toolu_" + random,
		"golang.org/x/net v0.1.0 h1:" + made.Random(masktest.Base64, 43) + "=", "X-Request-Id: " + random,
		"ssh-ed25519 AAAAC3Nz" + made.Random(masktest.Base64, 60) + " al", "dist/app." + random[:20] + ".js",
		"url(data:image/png;base64," + picture + ")", `{"data":"` + picture + `"}`, `{"signature":"` + random + `"}`,
		base64.StdEncoding.EncodeToString([]byte("only a sentence about the harbour")), "case OpCvt64Fto32U, x509ParseRSA2048Key:",
		"100644 blob " + made.Random(masktest.Hex, 40) + "\tpassword.ts", "private key: (hidden)", "Linux #23-Ubuntu SMP",
		"if let token = playbackObserverToken {", "const password = form.password2;", "self.credential = oauth2Credential",
		"guard let secret = keychainItem.secret else { return }", "let jwt: String = signer.sign(claims)",
		`if token == "" || err != nil {`, "token, err = refreshSession()", "max_tokens = 4096", "apiKey: process.env.SERVICE_API_KEY,",
		"APP_SECRET=<ask the team for it>", "the password policy is strict",
	} {
		for _, margin := range margins {
			if shown := behind(margin, text); masked(shown) != shown {
				t.Errorf("%.100q became %.100q", shown, masked(shown))
			}
		}
	}
}

func TestEncodingHidesNothing(t *testing.T) {
	password := "Zebra" + "Fin2041"
	toBase64 := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	wantGone(t, "body: %s", toBase64("A=1\nDB_PASSWORD="+password+"\n"))
	wantGone(t, "sent %s", toBase64("al:"+password))
	wantGone(t, "next="+strings.ReplaceAll(url.QueryEscape(`/in?user=al&password=`), "%", "%%")+"%s%%26go%%3D1", password)
	wantJust(t, `\u5bc6\u7801\uff1a%s`, password, "[MASKED:password-1]")

	password += "/+"
	m := knowing(mask.Options{}, "DB_PASSWORD="+password)
	if got := m.Text(url.QueryEscape(password) + " " + toBase64(password)); got != "[MASKED:password-1] [MASKED:password-1]" {
		t.Error(got)
	}
}

func TestOriginMakesOutputSuspect(t *testing.T) {
	hex := masktest.New(1).Random(masktest.Hex, 32)
	for _, c := range []struct{ tool, arguments, output, want string }{
		{"bash", `{"command":"openssl rand -hex 16"}`, hex + "\n", "X\n"},
		{"bash", `{"command":"pwgen 7 2"}`, "ohtaeth\nieghoon\n", "X\nX\n"},
		{"bash", `{"command":"cat /run/secrets/db"}`, "walrus", "X"},
		{"read", `{"file_path":"/app/.env"}`, "1: MAPS=" + hex + "\n2: PORT=8080", "1: MAPS=X\n2: PORT=8080"},
		{"get_secret", `{}`, "ok " + hex, "ok X"},
		{"bash", `{"command":"openssl rand -hex 16"}`, "openssl: command not found", ""},
		{"bash", `{"command":"git rev-parse fix-token"}`, hex, ""},
		{"bash", `{"command":"md5sum a.txt"}`, hex + "  a.txt", ""},
		{"read", `{"file_path":"/app/token.go"}`, "1: // " + hex, ""},
	} {
		known := mask.NewKnowledge()
		known.Learn(0, c.output, mask.OriginOf(c.tool, c.arguments))
		known.Learn(1, c.output, mask.Origin{})
		m, want := mask.New(mask.Options{}, known), c.want
		if want == "" {
			want = c.output
		}
		if got := placeholder.ReplaceAllString(m.Text(c.output), "X"); got != want {
			t.Errorf("%s: %q", c.arguments, got)
		}
		if got := placeholder.ReplaceAllString(m.JSON(dumptest.Tool(c.output)), "X"); !strings.Contains(got, dumptest.Quote(want)) {
			t.Errorf("%s, in a request: %s", c.arguments, got)
		}
	}
}

func TestPersonalNumbers(t *testing.T) {
	// Numbers that are published as examples.
	for number, kind := range map[string]string{
		"4111 1111 1111 1111": "card-number", "5555555555554444": "card-number", "3782-822463-10005": "card-number",
		"11010519491231002X": "id-number", "078-05-1120": "id-number",
	} {
		wantJust(t, "it is %s, thanks", number, "[MASKED:"+kind+"-1]")
	}
	wantJust(t, "护照号：%s", "E00000001", "[MASKED:id-number-1]")
	for _, text := range []string{"4111 1111 1111 1112", "110105194912310021", "0.5555555555554444", "at 1767225600000"} {
		if got := masked(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}
