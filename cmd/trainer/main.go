// Command trainer runs the nightly job and studies its models.
package main

import (
	"os"

	"pricer/internal/cli"
)

func main() { os.Exit(cli.Trainer()) }
