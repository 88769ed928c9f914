package sim

import (
	"strings"
	"testing"
	"testing/fstest"
)

// identityOf identifies a source, given each file's name and then its text.
func identityOf(t *testing.T, files ...string) string {
	t.Helper()
	source := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		source[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	id, err := code{label: "test", source: source}.identify()
	if err != nil {
		t.Fatal(err)
	}
	return id
}

const sampleCode = `package p

//go:embed a.txt
var table string

func f(a, b int) int { g(a, b); return a - -b }

var s = []string{"x // y", "C"}
`

func TestOnlyTokensAndDirectivesCountInAGoFile(t *testing.T) {
	base := identityOf(t, "a.go", sampleCode)
	for _, edit := range []struct {
		old, new string
		counts   bool
	}{
		{"package p", "\ufeff// Package p is new.\npackage p // really", false},
		{"a - -b", "a /* less */ -\n\t-b", false},
		{"\n", "\r\n", false},
		{"{ g(a, b); return a - -b }", "{\n\tg(\n\t\ta,\n\t\tb, // last\n\t)\n\n\treturn a - -b\n}", false},
		{`"C"}` + "\n", "\n\"C\",\n}", false},
		{"a - -b", "a + -b", true},
		{"a - -b", "a --b", true},
		{"g(a, b)", "g(b, a)", true},
		{"return a", "return\na", true},
		{"return a", "return /*\n*/ a", true},
		{"return a", "returna", true},
		{"x // y", "x // z", true},
		{"x // y", "x  // y", true},
		{"a.txt", "b.txt", true},
		{"//go:embed", "// go:embed", true},
		{"package p", "//go:build linux\n\npackage p", true},
	} {
		edited := identityOf(t, "a.go", strings.ReplaceAll(sampleCode, edit.old, edit.new))
		if changed := edited != base; changed != edit.counts {
			t.Errorf("%q to %q: the identity changed: %v, want %v", edit.old, edit.new, changed, edit.counts)
		}
	}
}

func TestEveryByteCountsWhereACommentMayBeCode(t *testing.T) {
	for name, text := range map[string]string{
		"rules.txt":  "a // 1\n",
		"cgo.go":     "package p\n\n// int n = 1;\nimport \"C\"\n",
		"unknown.go": "package p\n\n# // 1\n",
	} {
		base := identityOf(t, name, text)
		if identityOf(t, name, strings.ReplaceAll(text, "1", "2")) == base {
			t.Errorf("an edit to %s went unseen", name)
		}
		if identityOf(t, name, strings.ReplaceAll(text, "\n", "\r\n")) != base {
			t.Errorf("the line endings of %s count", name)
		}
	}
}

func TestEveryFileButATestCounts(t *testing.T) {
	base := identityOf(t, "a.go", sampleCode)
	if identityOf(t, "a.go", sampleCode, "a_test.go", "package p") != base {
		t.Error("a test changed the identity")
	}
	if identityOf(t, "a.go", sampleCode, "data/b.txt", "") == base {
		t.Error("a new file went unseen")
	}
	// A name can hold a build constraint, and orders the init functions.
	if identityOf(t, "a_linux.go", sampleCode) == base {
		t.Error("a new name went unseen")
	}
}

// Users' stores hold this hash, so the way of hashing must not change.
func TestTheHashIsPinned(t *testing.T) {
	got := identityOf(t, "a.go", sampleCode, "a.txt", "1\r\n2\r\n")
	want := "fb742fc977b47e935e464f81"
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
