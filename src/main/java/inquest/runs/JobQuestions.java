package inquest.runs;

import inquest.cost.RunsView;
import inquest.cost.SavedQuestion;
import inquest.model.Platform;
import inquest.question.View;
import java.util.List;

/** Job runs and their tasks. */
final class JobQuestions {
    private static final String RUN = "job,start_time,status,duration_ms,";

    static final List<SavedQuestion> QUESTIONS = List.of(
            ofRuns("job-runs", "Job runs").showing(RUN + "times_usual,cost"),
            ofRuns("failed-runs", "Failed runs")
                    .where("status:failed")
                    .showing("job,start_time,duration_ms,failed_tasks,error"),
            ofRuns("running-runs", "Running").where("status:running,queued").showing(RUN + "usual_ms,times_usual"),
            ofRuns("slow-runs", "Slower than usual")
                    .where("times_usual>1.5 duration_ms>60000")
                    .sortedBy("-times_usual")
                    .showing(RUN + "usual_ms,times_usual"),
            ofRuns("runs-by-job", "Runs by job").by("job").sortedBy("-failures"),
            ofTasks("task-runs", "Tasks"),
            ofTasks("failed-tasks", "Failed tasks")
                    .where("status:failed")
                    .showing("job,task,start_time,duration_ms,next_status,error"));

    private JobQuestions() {}

    /** The view of runs is one of Cost's. */
    static List<View> views() {
        return List.of(TasksView.VIEW);
    }

    private static SavedQuestion ofRuns(String name, String title) {
        return SavedQuestion.of(name, title, SavedQuestion.Section.RUNS, RunsView.NAME_OF_VIEW, Platform.DATABRICKS);
    }

    private static SavedQuestion ofTasks(String name, String title) {
        return SavedQuestion.of(name, title, SavedQuestion.Section.RUNS, TasksView.VIEW.name(), Platform.DATABRICKS);
    }
}
