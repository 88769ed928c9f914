package table

import (
	"encoding/csv"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"sweep/sim"
)

var oddValues = []sim.Value{
	{}, {}, sim.IntValue(0), sim.IntValue(-7), sim.NumberValue(1 << 53), sim.NumberValue(1e20), sim.NumberValue(-0.000001), sim.NumberValue(0.1 + 0.7),
	sim.BoolValue(true), sim.TextValue("true"), sim.TextValue(""), sim.TextValue("=1+1"), sim.TextValue(" a"), sim.TextValue("a,\"b\"\n"), sim.TextValue("a,\"b\"\n"),
}

func TestCSVIsWhatTheLibraryWrites(t *testing.T) {
	records := [][]string{{"'-a", "b,c"}}
	var rows [][]sim.Value
	for i, v := range oddValues {
		other := oddValues[len(oddValues)-1-i]
		rows = append(rows, []sim.Value{v, other})
		records = append(records, []string{Field(v), Field(other)})
	}
	var got, want strings.Builder
	if err := FromRows([]string{"-a", "b,c"}, rows).WriteCSV(&got); err != nil {
		t.Fatal(err)
	}
	if err := csv.NewWriter(&want).WriteAll(records); err != nil {
		t.Fatal(err)
	}
	if got.String() != want.String() {
		t.Errorf("got\n%s\nwant\n%s", &got, &want)
	}
}

func TestJSONFieldsAreWhatValuesMarshal(t *testing.T) {
	column := columnEncoder{encode: jsonField}
	for _, v := range oddValues {
		want, _ := v.MarshalJSON()
		if got := column.append(nil, v); string(got) != string(want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestStatisticsAreWrittenAsValuesAre(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		x := r.NormFloat64() * math.Pow10(r.IntN(20)-8)
		for _, v := range []sim.Value{Statistic(x), sim.NumberValue(x)} {
			number, _ := v.Number()
			if got := string(appendNumber([]byte("10,"), number)); got != "10,"+v.String() {
				t.Fatalf("got %s, want 10,%s", got, v)
			}
		}
	}
}
