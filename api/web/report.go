package web

import (
	"cmp"

	"pricer/internal/report"
)

func downloadReport(v *visit) error {
	if v.Snapshot.Calendar == nil {
		return v.redirect(v.Link("/models"))
	}
	format, err := report.FindFormat(cmp.Or(v.Query("format"), "html"))
	if err != nil {
		return err
	}
	comparison, err := v.desk.Comparison(v.ctx(), v.Snapshot)
	if err != nil {
		return err
	}
	return format.Serve(v.w, v.r, comparison)
}
