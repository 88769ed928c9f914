//go:build full

package main

import "testing"

func TestExplainRunsOnACluster(t *testing.T) {
	f := newFarm(t, explainedGrid)
	f.worker()
	f.finishes(f.coordinator("explain"), "explain")
	f.finishes(f.coordinator("explain", "--events"), "explain", "--events")
}
