package chart_test

import (
	"go/build"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/report/chart"
	"sweep/cmd/sweep/internal/report/figure"
)

func init() { chart.Choose = figure.Choose }

func TestChartImportsOnlyAnswerWordsAndStats(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	ours := slices.DeleteFunc(pkg.Imports, func(path string) bool { return !strings.HasPrefix(path, "sweep/") })
	want := []string{"sweep/cmd/sweep/internal/model/answer", "sweep/cmd/sweep/internal/model/words", "sweep/stats"}
	if !slices.Equal(ours, want) {
		t.Errorf("chart imports %q", ours)
	}
}
