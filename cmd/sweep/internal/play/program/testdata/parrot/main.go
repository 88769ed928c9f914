// Parrot is a game that is run once. It takes its arguments in turn, and prints
// each as a line unless it is one of these:
//
//	log:TEXT  prints to standard error
//	env:NAME  prints a variable
//	cat:FILE  prints a file, with no newline after it
//	fail:A:B  exits with status 3 if A and B are the same
//	hang:A:B  sleeps if they are
//	toss      prints a winner, and as n a number, both by chance
package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"time"
)

func main() {
	for _, arg := range os.Args[1:] {
		verb, rest, _ := strings.Cut(arg, ":")
		a, b, _ := strings.Cut(rest, ":")
		switch verb {
		case "log":
			fmt.Fprintln(os.Stderr, rest)
		case "env":
			fmt.Println(os.Getenv(rest))
		case "cat":
			text, _ := os.ReadFile(rest)
			fmt.Printf("%s", text)
		case "fail":
			if a == b {
				os.Exit(3)
			}
		case "hang":
			if a == b {
				time.Sleep(time.Hour)
			}
		case "toss":
			fmt.Printf("winner=%c n=%d\n", 'a'+rand.IntN(2), rand.IntN(1e9))
		default:
			fmt.Println(arg)
		}
	}
}
