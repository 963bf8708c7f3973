// Command pricer serves hotel rates and takes in the data behind them.
package main

import (
	"os"

	"pricer/internal/cli"
)

func main() { os.Exit(cli.Pricer()) }
