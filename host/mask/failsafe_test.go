package mask_test

import (
	"strings"
	"testing"

	"github.com/dsh-retake/dsh-retake/host/mask/masktest"
)

func TestAComposedPasswordNeedsNoContext(t *testing.T) {
	for _, password := range []string{"Clover" + "2019", "OtterLamp" + "57", "pier_light" + "77!", "abc@" + "135790", "q7(Kp;2]" + "xZ!mW4"} {
		for _, place := range []string{"try again with %s", "it's %s, as on the old box", "我用的是 %s"} {
			wantGone(t, place, password)
		}
	}
}

func TestAHexadecimalValueThatIsGivenIsTakenForAKey(t *testing.T) {
	hex := masktest.New(3).Random(masktest.Hex, 32)
	for _, place := range []string{"MAPS=%s", "  weather: %s", "tool --app %s", `Client(account, "%s")`} {
		wantGone(t, place, hex)
	}
}

func TestASecretThatIsSplitGoesWhole(t *testing.T) {
	made := masktest.New(3)
	first, second := "sk"+"-"+made.Random(masktest.Hex, 16), made.Random(masktest.Hex, 16)
	for _, joint := range []string{`" + "`, "\"\n    \"", "\\\n"} {
		for name, margin := range margins {
			if got := masked(behind(margin, `use "`+first+joint+second+`"`)); strings.Contains(got, second) {
				t.Errorf("behind the margin %q: %q", name, got)
			}
		}
	}
}

func TestMoreWaysToAPlainValue(t *testing.T) {
	for place, secret := range map[string]string{
		`login("al", "%s")`: "plainword", `getConnection(url, "sa", "%s")`: "oakleaf", "my password is %s btw": "walrus",
		`INFO body={"user_pin":"%s"}`: "4821", "app password for the mailer: %s": "zilr dxta lhdk wpof",
		"unzip -P %s a.zip": "winter", `<entry key="db.pass">%s</entry>`: "tiger", "DB_PASSWORD=%s": "MySecretWord",
		`mysqli_connect("db", "forum", "%s", "f")`: "w4lnut", "username al password %s": "dragonfly",
	} {
		wantGone(t, place, secret)
	}
}

func TestALabelledPasswordMayLookLikeCode(t *testing.T) {
	for _, place := range []string{`define('DB_PASSWORD', '%s');`, "spring.datasource.password=%s", `char* pass = "%s";`} {
		for _, password := range []string{"winter.otter144", "john.smith", "rocket32", "Otter%2767"} {
			wantGone(t, place, password)
		}
	}
}

func TestAPasswordOfWordsIsMaskedNearItsName(t *testing.T) {
	for _, place := range []string{
		"the wifi password is %s (all lowercase)", "I changed the password to %s yesterday", "%s is the password",
		"Your first password:\n\n    %s", "Generated password for al = %s", `props.put("password", "%s");`,
		"%s\nthat is the password", "mosquitto_pub -u al -P %s", "ssh-keygen -N '%s'",
		`$p = ConvertTo-SecureString "%s" -AsPlainText`, "ConvertTo-SecureString -AsPlainText -String '%s'",
	} {
		for _, password := range []string{"otterlanternmaple", "cedar-comet-forty", "ottermaple" + "7"} {
			wantGone(t, place, password)
		}
	}
	for _, place := range []string{"snmp-server community %s RW", "new PDO($dsn, 'root', '%s');", "xfreerdp /p:%s"} {
		wantGone(t, place, "Otter_maple"+"7")
	}
	wantGone(t, "one recovery code is left, %s, where does it go?", "7c2e1-90b4d")
}

func TestAKeyIsMaskedBeforeTheWordsThatExplainIt(t *testing.T) {
	made := masktest.New(3)
	for _, place := range []string{"%s\n^ my weather key", "%s is my maps key", "```\n%s\n```\nthis is the token"} {
		wantGone(t, place, made.Random(masktest.Hex, 32))
	}
	wantGone(t, "Here is the API key from the dashboard:\n\n%s", madeUpUUID(made))
	wantGone(t, `accounts: ["%s"]`, "0x"+made.Random(masktest.Hex, 64))
}

func TestNamesNearAWordForASecretStay(t *testing.T) {
	made := masktest.New(3)
	hex := func(length int) string { return made.Random(masktest.Hex, length) }
	for _, text := range []string{
		"tests/test_auth.py::test_login_link_expires_after_24h PASSED", "pg://app:${DB_PASSWORD}@db:5432/app",
		"I undid `" + hex(40) + "`, which had broken the secret store", "auth-api-7d9f8b6c5d-x2k4p   1/1   Running",
		"golang.org/x/oauth2 v0.1.0 h1:+" + made.Random(masktest.Base64, 42) + "=", "dist/assets/index-lZ6wEC5M.css  3 kB",
		"example.org/a v1.0.0 h1:" + made.Random(masktest.Alnum[:52], 1) + made.Random(masktest.Alnum, 42) + "=",
		"  -W, --password      force a prompt", `checksum = "` + hex(64) + `"`, `"owner": "` + hex(24) + `"`,
		`password = form.data["password1"]`, "Cache restored from key: Linux-node-" + hex(64),
		" Column | Type\n--------+------\n password_hash | text\n reset_token | text", "your password is case-sensitive, sadly",
		"/nix/store/" + made.Random(masktest.Alnum[26:], 32) + "-openssl", `n = BigInt("0x` + hex(64) + `")`,
		"https://example.com/track/" + made.Random(masktest.Alnum, 22), `ETag: W/"` + made.Random(masktest.Alnum, 27) + `"`,
		"CVE-2024-3094 affects the login", "db-credentials 5d\ndefault-token-x7k2p 9d", "nonce-" + made.Random(masktest.Alnum, 24),
		"login fails, see PR#4821", "it runs on Windows11", "func f(\n\tpassword,\n\tregion,\n)",
		"-----BEGIN PGP PUBLIC KEY BLOCK-----\nComment: al\n\n" + made.Random(masktest.Base64, 64),
	} {
		for _, margin := range margins {
			if shown := behind(margin, text); masked(shown) != shown {
				t.Errorf("%q became %q", shown, masked(shown))
			}
		}
	}
}
