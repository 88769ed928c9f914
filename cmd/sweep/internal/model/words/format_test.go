package words

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestFiguresAndListsReadAsPeopleWriteThem(t *testing.T) {
	letters := strings.Fields("a b c d e f")
	for _, c := range [][2]string{
		{Count(999), "999"}, {Count(1000), "1,000"}, {Count(-100), "-100"}, {Count(int64(-123456789)), "-123,456,789"},
		{Plural(1, "cell"), "1 cell"}, {Plural(0, "cell"), "0 cells"}, {Plural(2500, "game"), "2,500 games"},
		{Span(1, 1, "game"), "1 game"}, {Span(500, 2000, "game"), "500 to 2,000 games"},
		{Percent(0.95), "95%"}, {Percent(0.999), "99.9%"}, {Percent(0.07), "7%"},
		{List(nil), ""}, {List(letters[:1]), "a"}, {List(letters[:2]), "a and b"},
		{List(letters[:5]), "a, b, c, d and e"}, {List(letters), "a, b, c, d and 2 others"},
		{strings.Join(letters, ""), "abcdef"}, // List must leave its argument alone
		{Duration(3.21), "3.2 s"}, {Duration(119), "119 s"}, {Duration(2400), "40 min"},
		{Duration(9000), "2.5 hours"}, {Duration(864000), "10 days"},
		{Pace(1, 4*time.Second), "0.25"}, {Pace(25000, 2*time.Second), "12,500"},
		{Capital("élan"), "Élan"}, {Capital(""), ""}, {Verdict("too_high"), "too high"},
		{Printable("a\x1b[2J\tb\u202e\n"), "a\ufffd[2J b\ufffd "}, {Lines("a\r\nb\a"), "a\nb\ufffd\n"},
		{Replay("-my run", 2, 30), "sweep replay './-my run' --cell 2 --game 30"},
		{fmt.Sprint(Differences(map[string]string{"a": "1", "c": "1", "d": "1"}, map[string]string{"b": "1", "c": "2", "d": "1"})), "[a b c]"},
		{fmt.Sprint(Distinct([]int{3, 1, 3, 2, 1})), "[3 1 2]"},
		{fmt.Sprint(Find([]string{"Red", "red"}, "red"), Find([]string{"a", "Red"}, " RED "), Find(nil, "a")), "1 1 -1"},
		{Suggest("amo", []string{"ammo", "walls"}), `did you mean "ammo"? (the choices are ammo, walls)`},
		{Suggest("a", nil), "there are none"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestAShellSplitsACommandBackIntoItsWords(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no POSIX shell")
	}
	want := []string{"", "a b", "it's", `"\`, "$HOME", "*", "~", "#", "a=b", "{a,b}", "größe", "a\nb", "[1, 2]"}
	printed, err := exec.Command("sh", "-c", `printf '%s\0' `+Shell(want...)).Output()
	got := strings.Split(strings.TrimSuffix(string(printed), "\x00"), "\x00")
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}
