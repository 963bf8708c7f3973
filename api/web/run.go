package web

import (
	"pricer/db"
	"pricer/jobs"
)

func startRun(v *visit) error {
	f := v.fields()
	request := jobs.Request{Property: v.id(), AsOf: f.date("as_of"), Actor: v.Key.Actor(), Confirm: f.text("confirm") != ""}
	if f.err != nil {
		return f.err
	}
	run, err := v.desk.Run(v.ctx(), request)
	switch run.Status {
	case db.Held:
		if err == nil {
			return v.redirect(v.Link(""))
		}
	case db.Pending:
		return v.done(err, v.Link("/review"), "waiting")
	case db.Shadow:
		return v.done(err, v.Link("/shadow"), "shadow")
	case db.Archived:
		return v.done(err, v.Link("@"+run.AsOf.String()), "replayed")
	}
	return v.done(err, v.Link(""), "run")
}
