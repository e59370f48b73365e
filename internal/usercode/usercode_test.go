package usercode

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestMayName(t *testing.T) {
	for expression, want := range map[string]bool{
		"":             false,
		"os.path.join": false,
		"lambda y, m, *d: datetime.date(y, m, *d).weekday()":    false,
		"lambda xs: sorted((abs(x) for x in xs), reverse=True)": false,
		`print(b'helper.g', "it's", 0x1f, 1e5, 1.5j)`:           false,
		"helper.parse":                    true,
		"lambda x: helper.parse(x)":       true,
		"lambda x, f=helper.parse: f(x)":  true,
		"lambda x: sorted(x, key=helper)": true,
		"lambda x: x == helper.ZERO":      true,
		"lambda x: f'{helper.parse(x)}'":  true,
		`print('\'', helper.ZERO, '')`:    true,
		"print('''it's''', helper.X, '')": true,
		"print(1, # it's\nhelper.X, 'a')": true,
		"[x for x in helper.ITEMS if x]":  true,
		"größe.messen":                    true,
	} {
		if got := MayName(expression); got != want {
			t.Errorf("MayName(%q) = %t", expression, got)
		}
	}
}

func TestWhatAReviewCovers(t *testing.T) {
	code := func(text string, packages ...Package) Code {
		return Code{Files: []File{{Name: "helper.py", Path: t.TempDir(), Data: []byte(text)}}, Packages: packages}
	}
	direct := Package{Module: "a", IsDirect: true}
	first := code("x = 1\n")
	// Reviews store this.
	if got, want := first.Covers(), "0a4a74bb9364cdb2e9c3430e2eb24233"; got != want {
		t.Errorf("it covers %s, and not %s", got, want)
	}
	for name, c := range map[string]struct {
		code             Code
		isDue, withdraws bool
	}{
		"saved on Windows":    {code: code("\uFEFFx = 1\r\n")},
		"edited":              {code: code("x = 2\n"), isDue: true, withdraws: true},
		"a package":           {code: code("x = 1\n", direct), isDue: true, withdraws: true},
		"a package's package": {code: code("x = 1\n", Package{Module: "a"}), isDue: true},
	} {
		isDue := c.code.Key() != first.Key()
		withdraws := c.code.Covers() != first.Covers()
		if isDue != c.isDue || withdraws != c.withdraws {
			t.Errorf("%s: due is %t, and withdrawn is %t", name, isDue, withdraws)
		}
	}
}

func TestPassedOver(t *testing.T) {
	folder := t.TempDir()
	shadow := filepath.Join(folder, "json.py")
	for _, path := range []string{shadow, filepath.Join(folder, "helper.py")} {
		if err := os.WriteFile(path, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for module, want := range map[string][]string{"math": nil, "json.decoder": {shadow}, "helper": {shadow}} {
		if got := PassedOver([]string{folder}, []string{module}); !slices.Equal(got, want) {
			t.Errorf("for %s, these are passed over: %q", module, got)
		}
	}
}
