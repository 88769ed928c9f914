// Toss is a trivial external game, for measuring the cost of the protocol.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"log"
	"os"
)

func main() {
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		var m struct{ ID, Seed int }
		if err := json.Unmarshal(in.Bytes(), &m); err != nil {
			log.Fatal(err)
		}
		// This does for hello too, whose answer may have any other fields.
		fmt.Printf(`{"id":%d,"winners":[%q],"end":"landed","metrics":{"spins":%d}}`+"\n", m.ID, [...]string{"heads", "tails"}[m.Seed%2], m.Seed%10)
	}
}
