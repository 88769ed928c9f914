package tablefile

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

// rowsOf returns the lines and fields of a file with a column called winner, or else its error.
func rowsOf(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "f.csv")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	var rows []string
	sheet, err := Open(path, Options{IsHeader: func(header []string) bool { return Matches(header, "winner") != nil }})
	if err == nil {
		err = sheet.Each(func(row Row) error {
			rows = append(rows, fmt.Sprintf("%d:%s", row.Line, strings.Join(row.Fields, "+")))
			return nil
		})
	}
	if err != nil {
		return strings.TrimPrefix(err.Error(), path)
	}
	return strings.Join(rows, " ")
}

func TestEveryWayToSaveAFileGivesItsRows(t *testing.T) {
	const plain, want = "winner,map\nred,é\nblue,\"a\nb\"\nred,c\n", "2:red+é 3:blue+a\nb 5:red+c"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	for name, text := range map[string]string{
		"plain":           plain,
		"CRLF":            strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(plain, "\n", "\r"),
		"mixed ends":      "winner,map\rred,é\r\nblue,\"a\nb\"\rred,c",
		"byte-order mark": "\ufeff" + plain,
		"UTF-16":          wide,
		"semicolons":      strings.ReplaceAll(plain, ",", ";"),
		"tabs":            strings.ReplaceAll(plain, ",", "\t"),
		"spaces":          strings.ReplaceAll(plain, ",", " , "),
	} {
		if got := rowsOf(t, text); got != want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestAFileThatGrowsWhileItIsReadIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f.csv")
	if err := os.WriteFile(path, []byte("winner,map\nred,a\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	table, err := Open(path, Options{})
	if err == nil {
		err = table.Each(func(Row) error { return os.WriteFile(path, []byte("winner,map\nred,a\nred,b\n"), 0o666) })
	}
	if err == nil || !strings.Contains(err.Error(), "changed while it was read") {
		t.Errorf("got %v", err)
	}
}

func TestALineEndMayBeSplitBetweenReads(t *testing.T) {
	got, err := io.ReadAll(&lineEnds{text: iotest.OneByteReader(strings.NewReader("a\r\nb\r\rc\n\nd\r"))})
	if string(got) != "a\nb\n\nc\n\nd\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWhatIsNoRowIsPassedOverOrRefused(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"Our \"big\" night, in May, at home\n\nwinner,map\nred,a\n", "4:red+a"},
		{"winner,map\n,\n# a note\n\ufeffWinner,Map\nred\nblue,b,,\n", "5:red+ 6:blue+b"},
		{"winner,map\nred,a,b\n", ":2: the row has 3 fields, and the header has 2"},
		{"winner,map\rred,a\rblue,\"b\rred,c\r", ":3: a quote is out of place"},
		{"winner,map\nred,\"" + strings.Repeat("a", 2*maxRow), ":2: the row is longer than 1 MiB"},
		{"\n\n", " is empty"},
		{"PK\x03\x04\x00", " is not text"},
	} {
		if got := rowsOf(t, c.text); !strings.HasPrefix(got, c.want) {
			t.Errorf("%.60q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestAColumnIsFoundHoweverItsNameIsTyped(t *testing.T) {
	header := []string{"First Player", "", "Gold", "gold", "ＭＡＰ."}
	for name, want := range map[string][]int{"first_player": {0}, "gold": {3}, "GOLD": {2, 3}, "map": {4}, "": nil} {
		if got := Matches(header, name); !slices.Equal(got, want) {
			t.Errorf("%q matches %v, want %v", name, got, want)
		}
	}
	for field, want := range map[string]string{"'=a": "=a", "'tis": "'tis", "e\u0301  b": "é b"} {
		if got := Clean(field); got != want {
			t.Errorf("%q is cleaned to %q, want %q", field, got, want)
		}
	}
}

func TestPlainLinesAreReadAsQuotedOnesAre(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	plain, quoted, want := "winner,map\n", "winner,map\n", []string{}
	for line := 2; line < 3000; line++ {
		row := fmt.Sprint("red, ", random.IntN(1000))
		want = append(want, fmt.Sprint(line, ":", strings.Replace(row, ", ", "+", 1)))
		switch random.IntN(10) {
		case 0:
			row += "\n"
			line++
		case 1:
			row, want[len(want)-1] = "red,\"a\n\nb\"", fmt.Sprint(line, ":red+a\n\nb")
			line += 2
		}
		plain += row + "\n"
		quoted += strings.Replace(row, "red", `"red"`, 1) + "\n"
	}
	for _, text := range []string{plain, quoted} {
		if got := rowsOf(t, text); got != strings.Join(want, " ") {
			t.Errorf("%.40q gives %.400q", text, got)
		}
	}
}
