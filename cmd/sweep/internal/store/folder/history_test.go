package folder

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sweep/cmd/sweep/internal/input/parse"
	"testing"
)

// wantHistory checks each entry's number and labels, and the finding of its stored answer.
func (d *desk) wantHistory(want ...string) {
	d.Helper()
	var got []string
	for _, entry := range ReadHistory(d.dir) {
		a, err := ReadAnswer(d.dir, entry)
		d.must(err)
		got = append(got, fmt.Sprint(entry.Number, entry.Labels, a.Findings))
	}
	if !slices.Equal(got, want) {
		d.Fatalf("the history is %q, want %q", got, want)
	}
}

func (d *desk) wantKept(number int, want texts) {
	d.Helper()
	got := texts{}
	for _, file := range KeptFiles(d.dir, number) {
		var text strings.Builder
		d.must(file.Write(&text))
		got[file.Name] = text.String()
	}
	if !maps.Equal(got, want) {
		d.Fatalf("answer %d keeps %v, want %v", number, got, want)
	}
}

func TestOnlyAnotherQuestionOrResultAddsAnEntry(t *testing.T) {
	d := newDesk(t)
	for _, run := range [][2]string{{"A", "a"}, {"A", "a"}, {"A", "b"}, {"B", "b"}, {"B", "b"}, {"A", "a"}} {
		d.run(run[0], run[1], nil)
	}
	d.wantHistory("1 [] [a]", "2 [] [b]", "3 [] [b]", "4 [] [a]")
	if m, err := ReadHead(d.dir); err != nil || m.Answer != 4 {
		t.Errorf("the manifest is %+v (%v)", m, err)
	}
}

func TestLabelsAddUpAndTheLatestIsFound(t *testing.T) {
	d := newDesk(t)
	for _, run := range [][2]string{{"a", "old"}, {"a", "best"}, {"a", "best"}, {"b", "best"}, {"c", ""}} {
		d.label = run[1]
		d.run("A", run[0], nil)
	}
	d.wantHistory("1 [old best] [a]", "2 [best] [b]", "3 [] [c]")
	for name, want := range map[string]int{"old": 1, "best": 2, "3": 3, "4": 0, "0": 0, "": 0} {
		if entry, found := ReadHistory(d.dir).Find(name); entry.Number != want || found != (want > 0) {
			t.Errorf("%q finds %d, want %d", name, entry.Number, want)
		}
	}
}

func TestALabelCannotPassForANumberOrAPath(t *testing.T) {
	for label, valid := range map[string]bool{
		"v2": true, "less ammo": true, "inf": true, "3": false, "-1": false, "1.5": false,
		"a@b": false, "a/b": false, `a\b`: false, "a ": false, strings.Repeat("a", 101): false,
	} {
		if err := CheckLabel(label); (err == nil) != valid {
			t.Errorf("%q gives %v", label, err)
		}
	}
}

func TestAnEntrySaysWhatChanged(t *testing.T) {
	d := newDesk(t)
	const source = "seed = 1\n[grid]\nammo = [1, 2]\n"
	for _, c := range []struct {
		source string
		edit   func(*Manifest)
		want   string
	}{
		{source + "# a comment", func(*Manifest) {}, ""},
		{"seed = 2\n[grid]\nwalls = 3", func(*Manifest) {}, "grid.ammo removed; grid.walls = 3; seed: 1 → 2"},
		{"title = 'far too long to be quoted in a row'\n" + source, func(*Manifest) {}, "title"},
		{source, func(m *Manifest) { m.Switches = []string{"best"} }, "--best"},
		{source, func(m *Manifest) { m.Files["cards.csv"], m.Experiment.Cells[0].Code = "2", "new" }, "cards.csv"},
		{source, func(m *Manifest) { m.Experiment.Cells[0].Code = "new" }, "the code that plays"},
	} {
		files := map[string]string{"cards.csv": "1", "bot.py": "1"}
		before, after := &Manifest{Experiment: smallExperiment(source), Files: files}, &Manifest{Experiment: smallExperiment(c.source), Files: maps.Clone(files)}
		c.edit(after)
		f, err := Lock(d.dir)
		d.must(err)
		for _, m := range []*Manifest{before, after} {
			m.Keys = parse.Keys(m.Experiment.Source)
			_, err := f.Publish(publication(m, "a", nil))
			d.must(err)
		}
		f.Unlock()
		history := ReadHistory(d.dir)
		if got := strings.Join(history[len(history)-1].Changed, "; "); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestAUniqueFileStaysWithItsAnswer(t *testing.T) {
	d := newDesk(t)
	d.run("A", "a", texts{"rows.csv": "a", "one.csv": "a"})
	d.run("A", "a", nil)
	d.want(texts{"rows.csv": "a", "one.csv": "a", copyName: "A"})
	d.run("B", "b", texts{"rows.csv": "b"})
	d.run("C", "c", nil)
	d.want(texts{copyName: "C"})
	d.run("D", "d", texts{"rows.csv": "d"})
	for i, want := range []texts{{"rows.csv": "a"}, {"rows.csv": "b"}, {}, {"rows.csv": "d"}} {
		d.wantKept(i+1, want)
	}
}

func TestAnEditedUniqueFileIsTheUsersAndNoAnswers(t *testing.T) {
	d := newDesk(t)
	d.run("A", "a", texts{"rows.csv": "a"})
	d.byHand("rows.csv", "mine")
	d.wantKept(1, texts{})
	d.run("B", "b", texts{"rows.csv": "b"})
	d.want(texts{"rows.csv": "b", "rows.yours.csv": "mine", copyName: "B"})
	d.wantKept(1, texts{})
}

func TestADamagedEntryCostsNoOther(t *testing.T) {
	d := newDesk(t)
	for _, finding := range []string{"a", "b", "c"} {
		d.run("A", finding, nil)
	}
	d.byHand(inHistory(1, questionName), "{")
	d.byHand(inHistory(3, entryName), "{")
	d.byHand(inHistory(4, answerName), "what a kill left")
	d.wantHistory("1 [] [a]", "2 [] [b]")
	d.run("A", "d", nil)
	d.wantHistory("1 [] [a]", "2 [] [b]", "4 [] [d]")
}

func TestADamagedAnswerIsRefusedAndStoredAgain(t *testing.T) {
	d := newDesk(t)
	d.run("A", "a", nil)
	whole, err := os.ReadFile(filepath.Join(d.dir, inHistory(1, answerName)))
	d.must(err)
	wrongSum := slices.Clone(whole)
	wrongSum[len(whole)-5] ^= 1
	for _, data := range [][]byte{nil, whole[:len(whole)/2], wrongSum} {
		d.byHand(inHistory(1, answerName), string(data))
		if _, err := ReadAnswer(d.dir, ReadHistory(d.dir)[0]); err == nil || !strings.Contains(err.Error(), "is damaged") {
			t.Errorf("%d bytes give %v", len(data), err)
		}
	}
	d.run("A", "a", nil)
	entry, _ := ReadHistory(d.dir).Find("2")
	if _, err := ReadAnswer(d.dir, entry); err != nil {
		t.Error(err)
	}
}
