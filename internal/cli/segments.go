package cli

import "pricer/internal/desk"

type segmentsCommand struct {
	List segmentsList `cmd:"" default:"withargs" help:"List every segment with its kind of business, and why."`
	Set  segmentsSet  `cmd:"" help:"Declare a segment's kind."`
}

type segmentsList struct {
	Property string `required:"" help:"The property's id."`
	formatFlag
}

func (c *segmentsList) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	list, err := d.Segments(e.ctx, c.Property)
	if err != nil {
		return err
	}
	return show(e, c.Format, list, list.Page())
}

type segmentsSet struct {
	Property string `required:"" help:"The property's id."`
	Name     string `arg:"" help:"The segment, as the reservations name it."`
	Kind     string `arg:"" optional:"" help:"public, yieldable, contract or group. Leave it out to have it inferred again."`
}

func (c *segmentsSet) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	if _, err = d.EditProperty(e.ctx, e.actor(), c.Property, desk.Segment{Name: c.Name, Kind: c.Kind}.Declare); err == nil {
		e.say("Saved. The next run prices with it.")
	}
	return err
}
