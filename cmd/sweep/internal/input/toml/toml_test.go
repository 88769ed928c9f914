package toml

import (
	"strings"
	"testing"
)

func must(t *testing.T, text string) *Node {
	t.Helper()
	root, err := Parse("x.toml", text)
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func wantError(t *testing.T, err error, says string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), says) {
		t.Errorf("want %q, got %v", says, err)
	}
}

func TestKeysKeepTheirOrderAndIgnoreCase(t *testing.T) {
	table := must(t, "[Grid]\nzebra = 1\nApple.core = 2\nmango = 3").Get("GRID")
	if err := table.Flatten(func(*Node) bool { return false }); err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, entry := range table.Items {
		names = append(names, entry.Name)
	}
	if got := strings.Join(names, " "); got != "zebra Apple.core mango" || table.Get("apple.CORE") == nil {
		t.Errorf("got %s", got)
	}
}

func TestANodeKnowsItsLine(t *testing.T) {
	root := must(t, "a = 1\n\n[t]\nlist = [\n1]\nx.y = 2\n[[parts]]\nk = 1\n[[parts]]\n\nk = 2\n[[parts]]\nk = 3")
	parts := root.Get("parts").Items
	for place, node := range map[string]*Node{
		"x.toml:1: a:": root.Get("a"), "x.toml:4: t.list:": root.Get("t").Get("list").Items[0], "x.toml:6: t.x:": root.Get("t").Get("x"),
		"x.toml:8: parts.k:": parts[0].Get("k"), "x.toml:11: parts.k:": parts[1].Get("k"), "x.toml:13: parts.k:": parts[2].Get("k"),
	} {
		wantError(t, node.Errorf("wrong"), place)
	}
}

func TestADocumentIsWrittenAsItReads(t *testing.T) {
	const text = "title = \"a \\\"b\\\"\"\nbig = 9007199254740993\n\n[agents]\nred = [\"x\", \"y\"]\n\n[[grid]]\nr = { from = 1, to = 2 }\n\n[[grid]]\nr = 0.5\n\n[variants.v]\npolicy = \"p\"\n"
	if got := must(t, text).TOML(); got != text {
		t.Errorf("got\n%s", got)
	}
}

func TestAFlagTakesTOMLOrBareWords(t *testing.T) {
	for typed, want := range map[string]string{"3": "3", " two words ": `"two words"`, "[a, 2]": `["a", 2]`, "{from=1,to=2}": "{ from = 1, to = 2 }", "[50,100]": "[50, 100]"} {
		if node, err := ParseValue("--set", typed); err != nil || node.Inline() != want {
			t.Errorf("%s: got %v, %v", typed, node, err)
		}
	}
	_, err := ParseValue("--set", "[1")
	wantError(t, err, "--set: give a TOML value")
}

var typedNumbers = map[string]string{
	"10k": "write 10_000", "1.5M": "write 1_500_000", "2 million": "write 2_000_000", "95%": "95% is written 0.95", "2.5 %": "written 0.025",
	"10,000": "written 10_000", "10 000": "written 10_000", "10'000": "written 10_000", "1.000.000": "written 1_000_000", "10\u00a0000": "written 10_000",
	"0,95": "write 0.95", "1..6": "{ from = 1, to = 6 }", "1-6": "{ from = 1, to = 6 }", "0.5 to 2": "{ from = 0.5, to = 2 }",
	"10^6": "write 1e6", "1/4": "as a decimal", ".5": "write 0.5", "5.": "write 5", "010": "write 10,", "−3": "write -3", "250ms": `as in "250ms"`,
}

func TestANumberThatTOMLRefusesGetsAdvice(t *testing.T) {
	for typed, says := range typedNumbers {
		for _, line := range []string{"n = " + typed, "n = " + typed + " # it's 10k", "n = { from = 1, to = " + typed + " }"} {
			_, err := Parse("x.toml", "title = '5%'\n"+line)
			wantError(t, err, "x.toml:2")
			wantError(t, err, says)
		}
		node, err := ParseValue("--games", typed)
		if err == nil {
			_, err = node.Int(1, 1e9)
		}
		wantError(t, err, says)
	}
}

func TestAPointThatMayMarkThousandsIsRefusedInACount(t *testing.T) {
	root := must(t, "a = 10.000\nb = 1.500\nc = 20.0\nd = 0.250\ne = '7.000'\nf = 7.0")
	_, err := root.Get("a").Int(1, 1e6)
	wantError(t, err, "x.toml:1: a: 10.000 could mean two numbers; write 10, or 10_000")
	_, err = root.Get("b").Int(1, 1e6)
	wantError(t, err, "written 1_500")
	for key, want := range map[string]int64{"c": 20, "f": 7} {
		if got, err := root.Get(key).Int(1, 100); got != want || err != nil {
			t.Errorf("%s is %d, %v", key, got, err)
		}
	}
	if x, err := root.Get("b").Number(0, 10); x != 1.5 || err != nil {
		t.Errorf("a fraction is read as %v, %v", x, err)
	}
}

func TestCommasInsideTheNumbersOfAList(t *testing.T) {
	for list, says := range map[string]string{
		"[750, 1,500]": "written 1_500", "[500, 1,000]": "written 1_000", "[1,000]": "written 1_000", "[0,1,000]": "written 1_000",
		"[\n1,000,000, 5]": "x.toml:2: 1,000,000 could be one number or several", "[0,25, 1]": "write 0.25",
	} {
		_, err := Parse("x.toml", "n = "+list)
		wantError(t, err, says)
	}
	for list, items := range map[string]int{"[50,100,200]": 3, "[1,2, 3]": 3, "[100,200,\n300,400]": 4, `["1,500", "2"]`: 2, "[1, 2] # 1,500": 2} {
		if got := len(must(t, "n = "+list).Get("n").Items); got != items {
			t.Errorf("%s has %d items", list, got)
		}
	}
}

func TestTheDeepestKeyHasAPath(t *testing.T) {
	const key = "a.a.a.a.a.a.a.a"
	node := must(t, strings.Repeat(key+" = {", 7)+key+" = 1"+strings.Repeat("}", 7))
	for node.Kind == Table {
		node = node.Items[0]
	}
	if want := strings.Repeat(key+".", 7) + key; node.Path() != want {
		t.Errorf("the path is %s", node.Path())
	}
}
