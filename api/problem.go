package api

import (
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"
)

// problem turns an error into an RFC 9457 problem document.
func (s *Server) problem(err error) *huma.ErrorModel {
	if ready, ok := errors.AsType[*huma.ErrorModel](err); ok {
		return ready
	}
	return newProblem(s.desk.Status(err))
}

func newProblem(status int, detail string) *huma.ErrorModel {
	return &huma.ErrorModel{Status: status, Title: http.StatusText(status), Detail: detail}
}

func refuse(c *gin.Context, status int, detail string) { send(c, newProblem(status, detail)) }

func send(c *gin.Context, problem *huma.ErrorModel) {
	if problem.Status == http.StatusUnauthorized {
		c.Header("WWW-Authenticate", "Bearer")
	}
	c.Header("Content-Type", "application/problem+json")
	c.AbortWithStatusJSON(problem.Status, problem)
}

// spellOut puts the first of huma's complaints about a request into the
// problem's detail, which is all that many clients show. huma also echoes what it
// refused, which is left out where it may hold credentials.
func spellOut(ctx huma.Context, _ string, answer any) (any, error) {
	problem, ok := answer.(*huma.ErrorModel)
	if !ok || len(problem.Errors) == 0 {
		return answer, nil
	}
	if problem.Errors[0].Location != "" {
		problem.Detail = problem.Errors[0].Location + ": " + problem.Errors[0].Message
	}
	if ctx.Operation().OperationID == "put-connection" {
		for _, complaint := range problem.Errors {
			complaint.Value = nil
		}
	}
	return answer, nil
}
