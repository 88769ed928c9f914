package imported_test

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"sweep/cmd/sweep/internal/input/imported"
	"sweep/stats/rating"
)

// How files are read and refused is tested through the command, in study/imported.

func write(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "log.csv")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestRowsBecomeTalliesAndLeagues(t *testing.T) {
	const text = "rank,x,y,winner\n1,a,b,a\n1,a,b,x\n1,b,a,draw\n2,a,b,b\n2,a,b,*\n"
	options := imported.Options{By: []string{"rank"}, Agents: []string{"x", "y"}, ReservedByOthers: []string{"rank"}}
	e, games, err := imported.Read(t.Context(), write(t, text), options)
	if err != nil {
		t.Fatal(err)
	}
	if e.Keys[0].Name != "rank_" || games.Tallies[0].Games != 3 || games.Tallies[1].Games != 1 || len(games.Warnings) != 1 {
		t.Errorf("the key is %s, and the games are %+v", e.Keys[0].Name, games)
	}
	want := []rating.Deal{
		{Games: []rating.Game{{Agents: []int{0, 1}, Places: 0x01}}, Count: 2},
		{Games: []rating.Game{{Agents: []int{1, 0}, Places: 0x11}}, Count: 1},
	}
	if got := games.Leagues[0].Deals; len(games.Leagues) != 2 || !reflect.DeepEqual(got, want) {
		t.Errorf("the first of %d leagues has %v", len(games.Leagues), got)
	}
}

func TestForfeitsAndCrashesOfOurOwnGamesAreInDoubt(t *testing.T) {
	const text = "cell,k,x,y,game,winner,reason\n1,1,a,b,1,x,out\n1,1,a,b,2,y,forfeit_timeout\n1,1,a,b,3,,error\n2,2,a,b,1,,error\n"
	_, games, err := imported.Read(t.Context(), write(t, text), imported.Options{Agents: []string{"x", "y"}})
	if err != nil {
		t.Fatal(err)
	}
	if l := games.Leagues[0]; len(games.Leagues) != 1 || l.Games() != 2 || len(l.Doubts) != 2 {
		t.Errorf("the league is %+v", l)
	}
}
