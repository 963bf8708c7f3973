// Package cli holds the commands of pricer and trainer, one to a file. A result
// goes to standard output, and everything else to standard error.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"pricer/pricing"
)

type pricerCommands struct {
	Demo         demoCommand         `cmd:"" help:"Price two sample hotels and serve them."`
	Serve        serveCommand        `cmd:"" help:"Serve the API and the dashboard, and run each property's schedule."`
	Property     propertyCommand     `cmd:"" help:"Create, change and list properties."`
	Import       importCommand       `cmd:"" help:"Import reservations, rates, forecasts, decisions or rules from a file."`
	Imports      importsCommand      `cmd:"" help:"List and undo imports."`
	Mappings     mappingsCommand     `cmd:"" help:"List and remove what imports remember about a hotel's files."`
	Segments     segmentsCommand     `cmd:"" help:"List the market segments, and declare their kinds of business."`
	Rules        rulesCommand        `cmd:"" help:"Print the rule table, or restore an earlier one."`
	Rates        ratesCommand        `cmd:"" help:"Print a property's rates."`
	Publications publicationsCommand `cmd:"" help:"List what was on sale, restore it, and approve or reject new prices."`
	Performance  performanceCommand  `cmd:"" help:"Print the books, pickup, last year, the forecast and the budget, by period."`
	Budget       budgetCommand       `cmd:"" help:"Print or import the monthly budget."`
	Impact       impactCommand       `cmd:"" help:"Estimate the revenue gained over selling at base BAR."`
	Connections  connectionsCommand  `cmd:"" help:"Link a property to its PMS, its channel manager, and the people to tell of trouble."`
	Restrictions restrictionsCommand `cmd:"" help:"Close nights, and set minimum stays and sell limits, by hand."`
	OutOfOrder   outOfOrderCommand   `cmd:"" help:"Take rooms out of order, and put them back."`
	Hurdles      hurdlesCommand      `cmd:"" help:"List the yieldable segments to close, by night."`
	GroupQuote   groupQuoteCommand   `cmd:"" help:"Find the rate that a group must pay."`
	Keys         keysCommand         `cmd:"" help:"Create, list and revoke API keys."`
	Backup       backupCommand       `cmd:"" help:"Copy all of Pricer's data to a file, while Pricer runs."`
	Restore      restoreCommand      `cmd:"" help:"Load a backup."`
	Migrate      migrateCommand      `cmd:"" help:"Bring the database's schema up to date. Every other command does so too."`
}

type trainerCommands struct {
	Run      runCommand      `cmd:"" help:"Train and price now."`
	Pairs    pairsCommand    `cmd:"" help:"Print a property's training pairs as CSV."`
	Fit      fitCommand      `cmd:"" help:"Fit a learned policy to a file of pairs and diagnose it. Needs no database."`
	Backtest backtestCommand `cmd:"" help:"Test the demand forecast on a property's own history."`
	Simulate simulateCommand `cmd:"" help:"Compare the policies in simulated markets. Needs no database, except with --property."`
	Refine   refineCommand   `cmd:"" help:"Propose a rule table learned from a property's own nights."`
	Report   reportCommand   `cmd:"" help:"Compare the policies of a property, as tables, HTML, a workbook, CSV or JSON."`
	Worker   workerCommand   `cmd:"" help:"Carry out scheduled runs and connections' work, without serving."`
}

// Pricer runs the pricer command and returns its exit code.
func Pricer() int {
	return execute("pricer", "Prices for the next 365 nights of a hotel.", &pricerCommands{})
}

// Trainer runs the trainer command and returns its exit code.
func Trainer() int {
	return execute("trainer", "Pricer's nightly job, and the tools for judging its models.", &trainerCommands{})
}

const databaseHelp = "\n\nDATABASE_URL selects a Postgres. Without it the commands share a private one, kept in PRICER_DATA_DIR."

func execute[Commands any](name, description string, commands *Commands) int {
	if len(os.Args) == 1 {
		os.Args = append(os.Args, "--help")
	}
	command := kong.Parse(commands, kong.Name(name), kong.Description(description+databaseHelp), kong.WithHyphenPrefixedParameters(true),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Vars{"policies": strings.Join(pricing.Names(), ", "), "learned": strings.Join(pricing.LearnedNames(), ", ")})
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A second signal ends the process at once, unless it follows so closely that it is
	// the same one sent to the whole group, which would leave Postgres running.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })

	e := newEnv(ctx)
	if err := errors.Join(command.Run(e), e.close()); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", name, err)
		return 1
	}
	return 0
}
