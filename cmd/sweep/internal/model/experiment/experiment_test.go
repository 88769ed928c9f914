package experiment

import (
	"reflect"
	"slices"
	"testing"

	"sweep/sim"
)

// invented returns a cell in which a variant with a depth plays a policy.
func invented(number, ammo, depth int) *Invented {
	value := sim.IntValue(depth)
	deep := AgentSpec{
		Name: "deep(depth=" + value.String() + ")", Variant: "deep", Policy: "search",
		Params: sim.Values{"depth": value}, Swept: []NamedValue{{Name: "depth", Value: value}},
	}
	setting := Setting{Values: sim.Values{"ammo": sim.IntValue(ammo)}, Agents: []AgentSpec{deep, {Name: "plain", Policy: "plain"}}}
	return &Invented{Number: number, Setting: setting}
}

var fourCells = []*Invented{invented(1, 2, 1), invented(2, 2, 3), invented(3, 5, 1), invented(4, 5, 3)}

func withoutCells() *Experiment {
	return &Experiment{
		Game:    sim.Info{Name: "duel", Sides: []sim.Side{{Name: "red"}, {Name: "blue"}}, Ends: []string{"done"}},
		OwnEnds: 1, Confidence: 0.95, GamesPerCell: 10, MaxGames: 10,
		Keys: []Key{{Name: "ammo", Side: NoSide}, {Name: "red", Side: 0}, {Name: "blue", Side: 1}},
	}
}

func TestACellKeepsItsSettingAsOthersAreAdded(t *testing.T) {
	list := NewCellList(withoutCells())
	var cells []*Cell
	for _, c := range fourCells {
		cells = append(cells, list.Add(c))
	}
	for i, c := range cells {
		if got := list.Experiment.Setting(c); !reflect.DeepEqual(got, fourCells[i].Setting) {
			t.Errorf("cell %d has %v, want %v", c.Number, got, fourCells[i].Setting)
		}
	}
}

func keyNames(keys []Key) (names []string) {
	for _, k := range keys {
		names = append(names, k.Name)
	}
	return names
}

func TestKeysTellCellsApart(t *testing.T) {
	e := withoutCells().WithCells(fourCells)
	if got := keyNames(e.KeyColumns()); !slices.Equal(got, []string{"ammo", "red", "blue", "deep.depth"}) {
		t.Errorf("the columns are %v", got)
	}
	if got := keyNames(e.Swept()); !slices.Equal(got, []string{"ammo", "deep.depth"}) {
		t.Errorf("the swept keys are %v", got)
	}
	if got := e.Describe(2); got != "cell 3 (ammo=5, red=deep(depth=1))" {
		t.Errorf("the third is %s", got)
	}
	want := []Group{{Label: "ammo=2", Cells: []int{0, 1}}, {Label: "ammo=5", Cells: []int{2, 3}}}
	if got := e.GroupBy(func(key int) bool { return key == 0 }); !reflect.DeepEqual(got, want) {
		t.Errorf("the groups are %v", got)
	}
	if !e.FullGrid() || e.WithCells(fourCells[:3]).FullGrid() || len(e.Scenarios()) != 2 {
		t.Error("four cells fill the grid with two line-ups, and three do not fill it")
	}
}

func TestZippedKeysKeepTheFirstsNumbers(t *testing.T) {
	one, two, word := sim.IntValue(1), sim.IntValue(2), sim.TextValue("a")
	k := Zipped([]Key{NewKey("x", 0, NoSide, []sim.Value{one, two}), NewKey("y", 0, NoSide, []sim.Value{word, {}})})
	if k.Name != "x / y" || !slices.Equal(k.Labels, []string{"1 / a", "2 / default"}) || k.Value(Position{1}) != two {
		t.Errorf("got %+v", k)
	}
}

func TestAStoredExperimentComesBackUnlessItIsDamaged(t *testing.T) {
	restore := func(damage func(*Experiment)) (*Experiment, error) {
		e := withoutCells().WithCells(fourCells)
		damage(e)
		data, err := e.Encode()
		if err != nil {
			t.Fatal(err)
		}
		return Decode(data)
	}
	e, err := restore(func(*Experiment) {})
	if err != nil || e.Describe(3) != "cell 4 (ammo=5, red=deep(depth=3))" {
		t.Fatalf("got %v, %v", e, err)
	}
	for name, damage := range map[string]func(*Experiment){
		"a cell outside the grid": func(e *Experiment) { e.Cells[1].At[0] = 2 },
		"a lost agent":            func(e *Experiment) { e.Agents[0] = e.Agents[0][:1] },
		"no such side":            func(e *Experiment) { e.Side = 2 },
		"a goal on no metric":     func(e *Experiment) { e.Goals = []Goal{{Measure: Measure{Stat: Mean}}} },
	} {
		if _, err := restore(damage); err == nil {
			t.Errorf("%s was let pass", name)
		}
	}
}
