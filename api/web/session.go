package web

import (
	"errors"
	"net/http"
	"path"
	"strings"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/serving"
)

const sessionCookie = "pricer_session"

var errSignedOut = errors.New("signed out")

// EntryLink returns the path that signs a browser in with a token from db.Store.CreateLink.
func EntryLink(token string) string { return Root + "/enter?token=" + token }

func (v *visit) sessionKey() (*db.Key, error) {
	cookie, err := v.r.Cookie(sessionCookie)
	if err != nil {
		return nil, errSignedOut
	}
	key, err := v.desk.Store.SessionKey(v.ctx(), cookie.Value)
	if errors.Is(err, hotel.ErrNotFound) {
		return nil, errSignedOut
	}
	return key, err
}

func signInPage(v *visit) error { return show(v, "signin", v.r.FormValue("next")) }

func signIn(v *visit) error {
	key, err := v.desk.Authenticate(v.ctx(), db.HashKey(strings.TrimSpace(v.r.PostFormValue("key"))))
	if errors.Is(err, serving.ErrNoKey) {
		return hotel.Invalidf("that key is unknown or has been revoked")
	} else if err != nil {
		return err
	}
	return v.startSession(key.ID)
}

func enter(v *visit) error {
	key, err := v.desk.Store.RedeemLink(v.ctx(), v.Query("token"))
	if err == nil {
		return v.startSession(key)
	}
	if _, signedOut := v.sessionKey(); signedOut == nil { // the same link, opened again
		return v.redirect(Root + "/")
	}
	return err
}

func (v *visit) startSession(key int) error {
	token, err := v.desk.Store.StartSession(v.ctx(), key)
	if err != nil {
		return err
	}
	v.setCookie(token, int(db.SessionLife.Seconds()))
	if next := path.Clean(v.r.PostFormValue("next")); strings.HasPrefix(next, Root+"/") && !strings.Contains(next, `\`) {
		return v.redirect(next)
	}
	return v.redirect(Root + "/")
}

func signOut(v *visit) error {
	cookie, err := v.r.Cookie(sessionCookie)
	if err == nil {
		err = v.desk.Store.EndSession(v.ctx(), cookie.Value)
	}
	if err != nil {
		return err
	}
	v.setCookie("", -1)
	return v.redirect(Root + "/sign-in")
}

func (v *visit) setCookie(token string, seconds int) {
	https := v.r.TLS != nil || v.r.Header.Get("X-Forwarded-Proto") == "https" || strings.HasPrefix(v.r.Header.Get("Origin"), "https:")
	http.SetCookie(v.w, &http.Cookie{
		Name: sessionCookie, Value: token, Path: Root, MaxAge: seconds, HttpOnly: true, Secure: https, SameSite: http.SameSiteLaxMode,
	})
}
