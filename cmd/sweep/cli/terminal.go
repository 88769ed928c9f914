package cli

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/report/text"
)

// screenWidth returns the width of the terminal behind w, or 0 if there is none.
func screenWidth(w io.Writer) int {
	f, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return 0
	}
	width, _, err := term.GetSize(int(f.Fd()))
	if err != nil {
		return 0
	}
	return width
}

func (a *app) terminal() text.Terminal {
	width := screenWidth(a.stdout)
	if width == 0 {
		return text.Terminal{Width: 120}
	}
	return text.Terminal{Width: width, Bold: os.Getenv("NO_COLOR") == ""}
}

// note tells the user what is being done.
func (a *app) note(format string, args ...any) { a.driver.Notify.Progressf(format, args...) }

// notify writes to standard error, above any progress bar, which would rub out a line below it.
func (a *app) notify(level words.Level, text string) {
	lines := words.Lines(level.Line(text))
	if bar := a.bar.Load(); bar != nil {
		if _, err := fmt.Fprint(bar, lines); err == nil {
			return
		}
	}
	fmt.Fprint(a.stderr, lines)
}

// A choiceFlag takes one of a few words.
type choiceFlag struct {
	value   *string
	choices []string
}

// addChoice declares a flag whose default is its first choice.
func addChoice(command *cobra.Command, value *string, name string, choices []string, usage string) {
	*value = choices[0]
	command.Flags().Var(&choiceFlag{value, choices}, name, usage)
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

func (f *choiceFlag) String() string { return *f.value }

func (f *choiceFlag) Type() string { return strings.Join(f.choices, "|") }

func (f *choiceFlag) Set(word string) error {
	i := words.Find(f.choices, word)
	if i < 0 {
		return fmt.Errorf("%s", words.Suggest(word, f.choices))
	}
	*f.value = f.choices[i]
	return nil
}

// arguments checks a command's number of arguments against its usage line.
func arguments(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("got %s; the usage is: %s", words.Plural(len(args), "argument"), command.UseLine())
		}
		return nil
	}
}

var (
	completeTOML    = cobra.FixedCompletions([]string{"toml"}, cobra.ShellCompDirectiveFilterFileExt)
	completeFolders = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
)

// exclusive refuses two flags together. It must follow the setting of Args.
func exclusive(command *cobra.Command, a, b string) {
	command.Args = cobra.MatchAll(command.Args, func(c *cobra.Command, _ []string) error {
		if c.Flags().Changed(a) && c.Flags().Changed(b) {
			return fmt.Errorf("--%s and --%s cannot be used together; drop one", a, b)
		}
		return nil
	})
}
