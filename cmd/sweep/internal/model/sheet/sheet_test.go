package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"sweep/sim"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// save returns the source of a file that it writes in a folder of its own.
func save(t *testing.T, name, content string) Source {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o640); err != nil {
		t.Fatal(err)
	}
	return Source{Name: "cards", File: path}
}

// pack returns a workbook as Excel writes one. Each tab is a name, and then rows with bars between
// their cells. A cell is a value, or =FORMULA→SAVED VALUE, or else the XML inside it.
func pack(names string, tabs ...string) string {
	const main = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
	const links = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	const office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	add := func(name, content string) { must(must(archive.Create(name)).Write([]byte(content))) }
	var list, related string
	for i, tab := range tabs {
		lines, rows := strings.Split(tab, "\n"), ""
		list += fmt.Sprintf(`<sheet name="%s" sheetId="%d" r:id="r%[2]d"/>`, lines[0], i+1)
		related += fmt.Sprintf(`<Relationship Id="r%d" Type="%s/worksheet" Target="worksheets/sheet%[1]d.xml"/>`, i+1, office)
		for r, line := range lines[1:] {
			rows += fmt.Sprintf(`<row r="%d">`, r+1)
			for c, cell := range strings.Split(line, "|") {
				rows += fmt.Sprintf(`<c r="%s" s="0"%s`, Ref{Row: r + 1, Column: c + 1}.name(), cellContent(cell))
			}
			rows += "</row>"
		}
		add(fmt.Sprintf("xl/worksheets/sheet%d.xml", i+1), "<worksheet "+main+"><sheetData>"+rows+"</sheetData><unknown/></worksheet>")
	}
	add("[Content_Types].xml", `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>`)
	add("_rels/.rels", links+`<Relationship Id="r1" Type="`+office+`/officeDocument" Target="xl/workbook.xml"/></Relationships>`)
	add("xl/_rels/workbook.xml.rels", links+related+"</Relationships>")
	add(bookPart, "<workbook "+main+` xmlns:r="`+office+`"><sheets>`+list+"</sheets><definedNames>"+names+`</definedNames><calcPr calcId="1"/></workbook>`)
	add("xl/media/art.png", "not a picture")
	must(0, archive.Close())
	return packed.String()
}

func cellContent(cell string) string {
	formula, value, hasValue := strings.Cut(cell, "→")
	switch {
	case cell == "":
		return "/>"
	case cell[0] == '<':
		return ">" + cell + "</c>"
	case cell == "TRUE":
		return ` t="b"><v>1</v></c>`
	case cell[0] != '=' && isNumber(cell):
		return "><v>" + cell + "</v></c>"
	case cell[0] != '=':
		return ` t="inlineStr"><is><t>` + cell + "</t></is></c>"
	case !hasValue:
		return "><f>" + formula[1:] + "</f></c>"
	case isNumber(value):
		return "><f>" + formula[1:] + "</f><v>" + value + "</v></c>"
	}
	return ` t="str"><f>` + formula[1:] + "</f><v>" + value + "</v></c>"
}

func wide(text string) string {
	return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
}

func TestASheetIsTheSameHoweverItIsSaved(t *testing.T) {
	const want = `[{"name":"imp","cost":1,"speed":1.5,"odds":0.25,"flies":true,"notes":null},` +
		`{"name":"élan","cost":1200,"speed":null,"odds":0.07,"flies":null,"notes":"a, b; c, d, e, f, g, h"}]`
	const plain = "name,cost,speed,odds,flies,notes\nimp,1,1.5,0.25,TRUE,\nélan,1200,,0.07,,\"a, b; c, d, e, f, g, h\"\n"
	for name, content := range map[string]string{
		"plain.csv":   plain,
		"windows.csv": "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"wide.txt":    wide(plain),
		"german.csv":  "sep=;\nCards, third draft;;;;;\n;;;;;\nname;cost;speed;odds;flies;notes\nimp ;1;1,50;25%;true;\n\nélan;1.200;-;7 %;;\"a, b; c, d, e, f, g, h\"\n",
		"framed.csv":  ",Cards,,,,,,\n,name,cost,speed,odds,flies,notes,\n,Small ones,,,,,,\n,imp,$1,1.5,.25,TRUE,,check\n,élan,\"1,200\",n/a,0.07,,\"a, b; c, d, e, f, g, h\",\n,Total,1201,,,,,\n",
		"book.xlsx":   pack("", "Cards\nMy cards\n\nname|cost|speed|odds|flies|notes\nimp |1|=B4*1.5→1.5|0.25|TRUE\nélan|=B4*1200||7.0000000000000007E-2||a, b; c, d, e, f, g, h||a remark", "Other\nx|1"),
	} {
		s, err := Read("", save(t, name, content))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := string(s.Handout().Rows); got != want {
			t.Errorf("%s gives %s", name, got)
		}
	}
}

func TestAFaultNamesItsTabRowAndColumn(t *testing.T) {
	var long strings.Builder
	for i := range MaxRows + 1 {
		fmt.Fprintf(&long, "card%d,1\n", i)
	}
	for _, c := range []struct{ name, content, want string }{
		{"f.csv", "name,cost\nimp,1\nImp ,2\n", `:3: column "name": "Imp" is the name of row 2 too`},
		{"f.csv", "name,cost\nimp,1\n,2\n", `:3: column "name": the row has no name`},
		{"f.csv", "name,cost,Cost\nimp,1,2\n", `:1: two columns are called "Cost"`},
		{"f.csv", "name,cost\nimp,\"1,250\"\n", `:2: cost is "1,250", which could be 1.250 or 1250; add decimal =`},
		{"f.csv", "name,cost\nf\xe9e,1\n", ":2: the text is not Unicode"},
		{"f.csv", "name,cost\n", ":1: this is taken for the header, and there are no rows"},
		{"f.csv", "name,cost\n" + long.String(), ":2002: there are too many rows"},
		{"f.xlsx", pack("", "Cards\nname|cost\nimp|1\norc|2\nelf|two"), `, tab "Cards", row 4: column "cost": "two" is not a number`},
		{"f.xlsx", pack("", "Cards\nname|cost\nimp|1\norc|2\nelf|=1/0→#DIV/0!"), `, tab "Cards", row 4: column "cost": "#DIV/0!" is not a number`},
		{"f.xlsx", pack("", "Cards\nname|cost|n\nimp|1|=MINE(B2)"), `, tab "Cards", row 2: column "n": the formula =MINE(B2) was saved with no value`},
		{"f.xlsx", "name,cost\n", " cannot be read as a workbook"},
	} {
		source := save(t, c.name, c.content)
		if _, err := Read("", source); err == nil || !strings.HasPrefix(err.Error(), source.File+c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestAWorkbookThatUnpacksTooFarOrIsDamagedIsRefused(t *testing.T) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	must(archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", UncompressedSize64: 1 << 30}))
	must(0, archive.Close())
	if _, err := Read("", save(t, "f.xlsx", packed.String())); err == nil || !strings.Contains(err.Error(), "more than 64 MiB") {
		t.Errorf("got %v", err)
	}
	damaged := []byte(pack("", "Cards\nname|cost\nimp|1"))
	damaged[100] ^= 1
	if _, err := Read("", save(t, "f.xlsx", string(damaged))); err == nil || !strings.Contains(err.Error(), "cannot be read as a workbook") {
		t.Errorf("got %v", err)
	}
}

func changes(pairs ...any) sim.Values {
	values := sim.Values{}
	for i := 0; i < len(pairs); i += 2 {
		values[pairs[i].(string)] = sim.NumberValue(pairs[i+1].(float64))
	}
	return values
}

func TestAPatchedCSVFileDiffersOnlyInItsChanges(t *testing.T) {
	for _, c := range []struct{ before, after string }{
		{"name,a,b\nimp,1,2\norc,3,4", "name,a,b\nimp,1.125,2\norc,3,0.5"},
		{"\ufeffTitle\r\n\r\nname,note,a,b\r\nimp,\"x,\"\"y\"\"\r\nz\", \"1\",2\r\norc,, 3 , 4.00 \r\n", "\ufeffTitle\r\n\r\nname,note,a,b\r\nimp,\"x,\"\"y\"\"\r\nz\", \"1.125\",2\r\norc,, 3 , 0.50 \r\n"},
		{"name;a;b\rimp;1;2,5\rorc;3 €;40%\r", "name;a;b\rimp;1,1250;2,5\rorc;3 €;50%\r"},
		{"name,a,b\nimp,1,\"2,5\"\norc,3,4\n", "name,a,b\nimp,\"1,1250\",\"2,5\"\norc,3,\"0,5\"\n"},
		{wide("name\té\ta\tb\r\nimp\t\t1\t2\r\norc\té\t3\t4\r\n"), wide("name\té\ta\tb\r\nimp\t\t1.125\t2\r\norc\té\t3\t0.5\r\n")},
	} {
		s := must(Read("", save(t, "f.csv", c.before)))
		values := changes("imp.a", 1.125, "ORC.b", 0.5, "orc.a", 3.0, "other", 1.0)
		patched := must(Patch("", Set{s}.Sources(), values))[0]
		if string(patched.Content) != c.after {
			t.Errorf("got %q, want %q", patched.Content, c.after)
		}
		if differing, _ := (Set{must(Read("", save(t, "f.csv", c.after)))}).Split(values); len(differing) > 0 {
			t.Errorf("%q is not read back as %v", c.after, differing)
		}
	}
}

const rate = `<definedName name="rate">'The rules'!$B$1</definedName>`

// cardsWith returns a tab whose formulas read cells, a range, a name and one another.
func cardsWith(attack, power, share, text, total string) string {
	return "Cards\nname|attack|health|power|share|text\n" +
		"imp|" + attack + `|3|<f t="shared" ref="D2:D3" si="0">B2*rate+C2</f><v>` + power + "</v>|=D2/SUM(D:D)→" + share + `|="Deal "&amp;B2→` + text + "\n" +
		`orc|1|1|<f t="shared" si="0"/><v>3</v>|=D3/SUM(D:D)→` + total
}

func TestFormulasAreWorkedOutAgainWithNoFile(t *testing.T) {
	source := save(t, "f.xlsx", pack(rate, cardsWith("2", "7", "0.7", "Deal 2", "0.3"), "The rules\nrate|=1+1→2|secret"))
	stored := must(json.Marshal(Set{must(Read("", source))}))
	if bytes.Contains(stored, []byte("secret")) {
		t.Error("a cell that nothing reads is stored")
	}
	var set Set
	must(0, json.Unmarshal(stored, &set))
	must(0, set.CheckFormulas(set.Cells()[:2]))
	for _, c := range []struct {
		changes sim.Values
		want    string
	}{
		{changes("imp.attack", 3.0), "map[imp.attack:3 imp.power:9 imp.share:0.75 imp.text:Deal 3 orc.share:0.25]"},
		{changes("orc.health", 11.0), "map[imp.share:0.35 orc.health:11 orc.power:13 orc.share:0.65]"},
		{changes(), "map[]"},
	} {
		if got := fmt.Sprint(must(set.Recalculate(c.changes))); got != c.want {
			t.Errorf("%v gives %s", c.changes, got)
		}
	}
	if _, err := set.Recalculate(changes("orc.health", -9.0)); err == nil || !strings.Contains(err.Error(), "#DIV/0!") {
		t.Errorf("got %v", err)
	}
}

// The results are LibreOffice's. Each formula is read with a of 4 and b of 2.5, and then those change.
func TestAFormulaGivesWhatASpreadsheetDoes(t *testing.T) {
	for _, c := range []struct {
		formula string
		a, b    float64
		want    string
	}{
		{"INT(C2*100)", 1, 0.29, "29"},
		{"INT(C2*100)", 1, -2.5, "-250"},
		{"ROUNDUP(C2*100,0)", 3, 0.07, "7"},
		{"TRUNC(B2*C2,1)", -7, 1.15, "-8"},
		{"ROUND(C2,2)", 0, 1.005, "1.01"},
		{"FLOOR(ABS(C2),0.05)", 6, 0.35, "0.35"},
		{"IF(C2*100=7,1,0)", 3, 0.07, "1"},
		{"IF(B2-4,1,2)", 7, 0, "1"},
		{"IF(B2=0,5,C2/B2)", 0, 1, "5"},
		{"IFERROR(INT(C2/B2),7)", 0, 1, "7"},
		{"IFERROR(MAX(1,C2/B2),7)", 0, 1, "7"},
		{"IFERROR(VLOOKUP(B2,T!A:B,2,FALSE),-1)", 3, 0, "-1"},
		{"VLOOKUP(B2,T!$A$1:$B$3,2)", 3, 0, "5"},
		{"-B2^2+2^-1", 3, 0, "9.5"},
		{"+B2-C2-1", 3, 0.5, "1.5"},
		{"B2%*MOD(-B2,3)", 5, 0, "0.05"},
		{"MOD(C2,0.2)", 0, 0.6, "0"},
		{"SUM(B2:C2)", 3, 0.5, "3.5"},
		{`"x"&amp;C2*100`, 3, 0.07, "x7"},
	} {
		set := Set{must(Read("", save(t, "f.xlsx", pack("", "Cards\nname|a|b|c\nimp|4|2.5|="+c.formula, "T\n0|1\n2|5\n4|7"))))}
		got, err := set.Recalculate(sim.Values{"imp.a": sim.NumberValue(c.a), "imp.b": sim.NumberValue(c.b)})
		if err != nil || got["imp.c"].String() != c.want {
			t.Errorf("=%s gives %v and %v, want %s", c.formula, got, err, c.want)
		}
	}
}

func TestTheInputsOfAFormulaThatCannotBeWorkedOutAreRefused(t *testing.T) {
	for formula, want := range map[string]string{
		"=B2+C2→3":                                     "",
		"=MINE(B2)→3":                                  "imp.a",
		"=IFERROR(Other!A1,0)+0*B2→9":                  "imp.b",
		"=B2*2→5":                                      "imp.a", // the saved value is not what it gives here
		"=LOOKUP(B2,{0,3},{1,2})→1":                    "imp.a",
		"=B2+INT(RAND())→1":                            "imp.a",
		`=INDIRECT("B2")→1`:                            "imp.a imp.b",
		"=Table1[[#This Row],[a]]→1":                   "imp.a imp.b",
		`<f t="array" ref="D2:D2">B2:B2*2</f><v>2</v>`: "imp.a",
	} {
		set := Set{must(Read("", save(t, "f.xlsx", pack("", "Cards\nname|a|b|c\nimp|1|2|"+formula, "Other\n=MINE(Cards!C2)→9"))))}
		var refused []string
		for _, cell := range set.Cells()[:2] {
			if set.CheckFormulas([]Cell{cell}) != nil {
				refused = append(refused, cell.Key)
			}
		}
		if got := strings.Join(refused, " "); got != want {
			t.Errorf("%s refuses %q, want %q", formula, got, want)
		}
	}
}

func partsOf(book []byte) map[string]string {
	archive, parts := must(zip.NewReader(bytes.NewReader(book), int64(len(book)))), map[string]string{}
	for _, part := range archive.File {
		parts[part.Name] = string(must(fs.ReadFile(archive, part.Name)))
	}
	return parts
}

func TestAPatchedWorkbookDiffersOnlyInItsChangesAndWhatFollowsFromThem(t *testing.T) {
	const rules = "The rules\nrate|2\n=MINE(Cards!C2)→5|"
	s := must(Read("", save(t, "f.xlsx", pack(rate, cardsWith("2", "7", "0.7", "Deal 2", "0.3"), rules+"=SUM(Cards!B:B)→3|=MINE(Cards!D2)→8|=C2+1→9"))))
	patched := must(Patch("", Set{s}.Sources(), changes("imp.attack", 3.0)))[0].Content
	got := partsOf(patched)
	want := partsOf([]byte(pack(rate, cardsWith("3", "9", "0.75", "Deal 3", "0.25"), rules+"=SUM(Cards!B:B)→4|=MINE(Cards!D2)|=C2+1")))
	want[bookPart] = strings.Replace(want[bookPart], "<calcPr", `<calcPr fullCalcOnLoad="1"`, 1)
	for name := range want {
		if got[name] != want[name] {
			t.Errorf("%s is\n%s, want\n%s", name, got[name], want[name])
		}
	}
	if value := must(must(excelize.OpenReader(bytes.NewReader(patched))).GetCellValue("Cards", "D2")); value != "9" || len(got) != len(want) {
		t.Errorf("D2 is %s, and there are %d parts", value, len(got))
	}
}

func TestASheetThatHasChangedIsNotPatched(t *testing.T) {
	source := save(t, "f.csv", "name,a\nimp,1\norc,2\n")
	write := func(text string) { must(0, os.WriteFile(source.File, []byte(text), 0o640)) }
	sources, values := Set{must(Read("", source))}.Sources(), changes("imp.a", 5.0)
	early := must(Patch("", sources, values))[0]

	write("name,a\nimp,1\norc,3\n")
	if _, err := Patch("", sources, values); err == nil || early.Apply() == nil || string(must(os.ReadFile(source.File))) != "name,a\nimp,1\norc,3\n" {
		t.Error("an edit is lost")
	}
	write("Cards\r\nname;a\r\nimp;1,0\r\norc;2\r\n") // which is only another way to save it
	must(0, must(Patch("", sources, values))[0].Apply())
	if got := string(must(os.ReadFile(source.File))); got != "Cards\r\nname;a\r\nimp;5,0\r\norc;2\r\n" {
		t.Errorf("got %q", got)
	}
	if files := must(os.ReadDir(filepath.Dir(source.File))); len(files) != 1 {
		t.Errorf("it leaves %v", files)
	}
}

func TestADigestSeesAnEditOnAnyTab(t *testing.T) {
	digest := func(tabs ...string) string { return must(Digest(save(t, "f.xlsx", pack("", tabs...)).File)) }
	first := digest("Cards\nname|a\nimp|0.07", "Other\nx|1")
	if first != digest("Cards\nname|a|\nimp|7.0000000000000007E-2", "Other\nx|1") || first == digest("Cards\nname|a\nimp|0.07", "Other\nx|2") {
		t.Error("it goes by something other than the values")
	}
}
