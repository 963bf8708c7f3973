package cli

import (
	"cmp"

	"pricer/hotel"
	"pricer/internal/pairsfile"
)

type pairsCommand struct {
	Property string     `required:"" help:"The property's id."`
	AsOf     hotel.Date `placeholder:"DATE" help:"The morning of the run. Default: that of the run being served, else today."`
}

func (c *pairsCommand) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	s, err := d.Snapshot(e.ctx, c.Property)
	if err != nil {
		return err
	}
	pairs, err := d.Runner.Pairs(e.ctx, c.Property, cmp.Or(c.AsOf, s.Run.AsOf))
	if err != nil {
		return err
	}
	return pairsfile.Write(e.stdout, pairs)
}
