package inquest.ui.runs;

import inquest.question.Lead;
import inquest.question.Question;
import inquest.question.View;
import inquest.store.Db;
import inquest.ui.control.Place;
import inquest.ui.cost.CostExtras;
import inquest.ui.explorer.Extras;
import inquest.ui.explorer.Lanes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What the Runs tab puts around an explorer: the frame of Cost, and a time axis for whatever runs. */
record RunsExtras(CostExtras cost) implements Extras {
    private static final Map<String, Lanes> LANES = Map.of(
            "updates",
            new Lanes(List.of("pipeline_id"), List.of("pipeline")),
            "runs",
            new Lanes(List.of("job_key"), List.of("job")),
            "tasks",
            new Lanes(List.of("job_key", "task"), List.of("job", "task")));

    @Override
    public List<Lead> leads(Db db, Question question) {
        return cost.leads(db, question);
    }

    @Override
    public Optional<Supplier<Frame>> frame(Db db, Question question, Place place) {
        return cost.frame(db, question, place);
    }

    @Override
    public Optional<Lanes> lanes(View view) {
        return Optional.ofNullable(LANES.get(view.name()));
    }
}
