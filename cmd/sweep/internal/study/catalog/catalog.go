// Package catalog lists the studies. It is the only package that names them all.
package catalog

import (
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/audit"
	"sweep/cmd/sweep/internal/study/balance"
	"sweep/cmd/sweep/internal/study/compare"
	"sweep/cmd/sweep/internal/study/explain"
	"sweep/cmd/sweep/internal/study/imported"
	"sweep/cmd/sweep/internal/study/patch"
	"sweep/cmd/sweep/internal/study/rate"
	"sweep/cmd/sweep/internal/study/run"
	"sweep/cmd/sweep/internal/study/tune"
)

// Studies has a command for each entry, in this order.
var Studies = study.Catalog{
	run.Kind,
	balance.Kind,
	compare.Kind,
	audit.Kind,
	tune.Kind,
	patch.Kind,
	rate.Kind,
	explain.Kind,
}

// Stored returns every study that a run folder may hold.
func Stored() study.Catalog { return append(study.Catalog{imported.Kind}, Studies...) }
