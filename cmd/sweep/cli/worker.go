package cli

import (
	"os"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/play/cluster"
)

func (a *app) workerCommand() *cobra.Command {
	var server clusterFlags
	var w cluster.Worker
	var allowCommands bool
	command := &cobra.Command{
		Use:   "worker --nats URL",
		Short: "Play games for the runs on a NATS server",
		Long: `Worker plays games for every study that has the same --nats URL,
until it is stopped. Workers may come and go at any time.

A token or password goes in the URL, or in NATS_TOKEN, or in NATS_USER and NATS_PASSWORD.`,
		Example: `  sweep worker --nats nats://HOST:4222
  sweep worker --nats nats://HOST:4222 --workers 8 --allow-commands --dir ~/bots`,
		Args: arguments(0, 0),
		RunE: func(c *cobra.Command, _ []string) (err error) {
			if server.url == "" {
				return badInputf("a worker needs a server: sweep worker --nats nats://HOST:4222")
			}
			if err := driver.CheckWorkers(w.Cores); err != nil {
				return err
			}
			if info, err := os.Stat(w.Dir); err != nil || !info.IsDir() {
				return badInputf("--dir %s is not a folder; give the one that has the experiment file and its commands", w.Dir)
			}
			w.Access, err = server.access()
			if err != nil {
				return err
			}
			if err := a.driver.Serve(c.Context(), w, allowCommands); err != nil {
				return err
			}
			a.note("Stopped.")
			return nil
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	addWorkersFlag(command, &w.Cores)
	flags.BoolVar(&allowCommands, "allow-commands", false, "run the bots and external games that the experiment files in --dir name")
	flags.StringVar(&w.Dir, "dir", ".", "this machine's copy of the experiment file's folder, `DIR`, where commands are found")
	flags.StringVar(&w.LogDir, "logs", "", "keep what commands write to standard error in `DIR`")
	_ = command.MarkFlagDirname("dir")
	_ = command.MarkFlagDirname("logs")
	server.addAccess(command, "the NATS server's `URL`")
	return command
}
