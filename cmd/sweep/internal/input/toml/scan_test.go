package toml

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

// tricky has keys that end in the number of their line, among all that might mislead a scanner.
const tricky = `a1 = "not [a.header] # nor a comment \" b = 1"
b2 = """
c = 1
[d] \""" """"
'e.f 5' = 'C:\' # "
"g\u0068\"6" = '''
''''
list8 = [ # ]
  { x9 = 1, y9.z9 = [1, { w9 = "}" }] },
  { x10 = 2,
    y11 = 3, },
]
[ t15 . "u 13" ]
v14 . w14 = 1e3
[t15]
[[p16]]
k17 = 1
[p16.sub18]
k19 = 1
[[p16]]
k21 = 2
`

func TestEveryKeyHasItsOwnLine(t *testing.T) {
	for _, text := range []string{tricky, "\ufeff" + strings.ReplaceAll(tricky, "\n", "\r\n")} {
		keys := 0
		must(t, text).Walk(func(n *Node) {
			if n.Name == "" {
				return
			}
			keys++
			line := n.Name[len(strings.TrimRight(n.Name, "0123456789")):]
			if n.place != "x.toml:"+line {
				t.Errorf("%s is at %s", n.Path(), n.place)
			}
		})
		if keys != 20 {
			t.Errorf("there are %d keys", keys)
		}
	}
	wantError(t, must(t, tricky).Get("p16").Items[1].Errorf("wrong"), "x.toml:20: p16: wrong")
}

func TestFaultsAreRefusedAtTheirLine(t *testing.T) {
	var manyKeys strings.Builder
	for i := range maxKeyParts {
		fmt.Fprintf(&manyKeys, "k%d.", i%7)
		if i%7 == 6 {
			fmt.Fprintf(&manyKeys, "x%d = 1\n", i)
		}
	}
	for _, c := range []struct{ text, says string }{
		{"a = " + strings.Repeat("[", 100_000), "x.toml:2: this is nested too deeply"},
		{"a = " + strings.Repeat("{b=", 100_000), "x.toml:2: this is nested too deeply"},
		{"[" + strings.Repeat("a.", 9) + "b]", "x.toml:2: this is nested too deeply"},
		{strings.Repeat("k", 201) + " = 1", "x.toml:2: this key is too long"},
		{"'" + strings.Repeat("k", 201) + "' = 1", "x.toml:2: this key is too long"},
		{"a = [" + strings.Repeat("1,", maxValues+1) + "]", "x.toml:2: the lists are too long"},
		{manyKeys.String(), "too many keys and tables"},
		{strings.Repeat("#", MaxBytes), "x.toml: the file is too large"},
		{"a.b = 1\na = 2", "x.toml:3: a: this is both a value and a table"},
		{"[[grid]]\na.b = 1\na = 2", "x.toml:4: grid.a: this is both a value and a table"},
		{"a = 1\nA = 2", `x.toml:3: A: this differs from "a" only in case`},
		{"[[a.b]]", "x.toml:2: a.b: double brackets"},
		{"a = nan", "x.toml:2: a: NaN is not allowed"},
		{"a = 2020-01-02", "x.toml:2: a: a date"},
		{`a = "C:\users"`, "single quotes"},
		{"a = “b”", "straight quotes"},
		{"a = [1, # one\n2, 1,500]", "x.toml:3: 1,500 could be one number or several"},
	} {
		_, err := Parse("x.toml", "# first\n"+c.text)
		wantError(t, err, c.says)
	}
}

func TestANumberIsJudgedByHowItAloneWasTyped(t *testing.T) {
	root := must(t, "a = 10.000\nb = 10.0\nc = [10.0, 10.000]")
	for node, refused := range map[*Node]bool{
		root.Get("a"): true, root.Get("b"): false, root.Get("c").Items[0]: false, root.Get("c").Items[1]: true,
	} {
		if _, err := node.Int(1, 100); (err != nil) != refused {
			t.Errorf("%s: %v", node.raw, err)
		}
	}
}

func TestTheTablesOfAListShareOneOrder(t *testing.T) {
	if got := must(t, "[[grid]]\nb = 1\na = 2\n[[grid]]\na = 3\nb = 4").Get("grid").Items[1].Inline(); got != "{ b = 4, a = 3 }" {
		t.Errorf("got %s", got)
	}
}

func TestVariablesKeepTheirCase(t *testing.T) {
	root := must(t, "[external.env]\nhttp_proxy = 'a'\nHTTP_PROXY = 'b'\n[variants.env]\nPolicy = 'p'")
	env := root.Get("external").Get("env")
	env.Put("Http_Proxy", NewText("c"))
	env.Put("HTTP_PROXY", NewText("d"))
	if got := env.Inline(); got != `{ http_proxy = "a", HTTP_PROXY = "d", Http_Proxy = "c" }` {
		t.Errorf("got %s", got)
	}
	if root.Get("variants").Get("env").Get("policy") == nil {
		t.Error("a variant called env should ignore case")
	}
}

// FuzzScan checks that the scanner finds every key that the decoder does.
func FuzzScan(f *testing.F) {
	f.Add(tricky)
	f.Add("a={1=2,3=[4,5]}\n[[b]]\n[b.c]\n''=1")
	f.Fuzz(func(t *testing.T, text string) {
		root, err := Parse("x.toml", text)
		if err != nil || !utf8.ValidString(text) { // the decoder passes over a UTF-16 mark
			return
		}
		written, _, _ := scan(text)
		wantKeys(t, root, written)
	})
}

func wantKeys(t *testing.T, n *Node, written *outline) {
	for i, item := range n.Items {
		switch {
		case n.Kind == List && i < len(written.items):
			wantKeys(t, item, written.items[i])
		case n.Kind == Table && written.keys[item.Name] != nil:
			wantKeys(t, item, written.keys[item.Name])
		default:
			t.Errorf("the scanner missed %q", item.Path())
		}
	}
}
