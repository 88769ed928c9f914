//go:build full

package stats

import "testing"

func TestEquilibriumOfThousandsOfTiedTables(t *testing.T) { checkTiedTables(t, 2000) }
