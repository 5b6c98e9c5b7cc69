package inquest.ui.audit;

import inquest.audit.AuditView;
import inquest.audit.EventDetail;
import inquest.ui.control.Place;
import inquest.ui.control.Screen;
import inquest.ui.control.Session;
import inquest.ui.explorer.Explorer;
import inquest.ui.explorer.Extras;
import inquest.ui.explorer.Preset;
import java.util.List;

/** The Audit tab. */
public final class AuditScreen {
    private AuditScreen() {}

    public static Screen create(Session session) {
        return new Explorer(
                session,
                new Explorer.Kind(
                        Place.of(Place.AUDIT),
                        AuditView.VIEW,
                        "table:prod.mart.* status:denied -kind:lookup",
                        List.of(
                                new Preset("Who touched this table?", "table:", "user,kind", ""),
                                Preset.of("What did this person do?", "user:"),
                                Preset.of("Denied calls", "status:denied"),
                                Preset.of("Grant changes", "kind:grant"),
                                Preset.of("Drops", "kind:drop")),
                        (db, event) -> {
                            EventDetail detail = EventDetail.read(db, event);
                            return () -> new EventPane(session, detail);
                        },
                        Extras.NONE));
    }
}
