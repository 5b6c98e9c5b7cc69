package inquest.source.logs;

import inquest.text.ShellWords;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where logs lie, as a user or a cluster's settings write it. */
public record LogAddress(String path) {
    public static final String DELIVERY = "Logs are delivered every five minutes, and only from the time that"
            + " delivery was set up. Serverless compute and SQL warehouses deliver none.";

    public static final String NOT_SET_UP =
            "This cluster delivers no logs. Delivery can be set up in its settings," + " but is not retroactive.";

    private static final Pattern CLOUD = Pattern.compile("(s3[an]?|gs|abfss?|wasbs?)://([^/]*)(.*)");

    public static LogAddress of(String typed) {
        String path = typed.strip()
                .replaceFirst("^\"(.*)\"$", "$1")
                .replaceFirst("^dbfs:/+Volumes/", "/Volumes/")
                .replaceFirst("^file:/+", "/")
                .replaceFirst("^~(?=/|$)", Matcher.quoteReplacement(System.getProperty("user.home")))
                .replaceFirst("(?<=[^/:])/+$", "");
        return new LogAddress(path);
    }

    /** A cluster's own folder under the destination of its settings. */
    public static LogAddress ofCluster(String destination, String clusterId) {
        return of(of(destination).path + "/" + clusterId);
    }

    /** The cluster's folder that a file lies in, or else the file itself. */
    public static LogAddress around(String file) {
        return new LogAddress(file.replaceFirst("(.+)[/\\\\](driver|executor|init_scripts)[/\\\\].*", "$1"));
    }

    /** Whether a workspace's API can read it. */
    public boolean isInWorkspace() {
        return path.startsWith("/Volumes/") || path.startsWith("dbfs:/");
    }

    /** Whether it is in a cloud's own storage, which Inquest has no credentials for. */
    public boolean isInCloud() {
        return CLOUD.matcher(path).matches();
    }

    /** A shell command that copies the folder to this machine, for one in a workspace or in a cloud. */
    public String copyCommand() {
        String target = " " + quoted("./" + path.substring(path.lastIndexOf('/') + 1));
        Matcher cloud = CLOUD.matcher(path);
        if (!cloud.matches()) {
            return "databricks fs cp --recursive " + quoted(path.startsWith("/") ? "dbfs:" + path : path) + target;
        }
        String bucket = cloud.group(2);
        if (cloud.group(1).startsWith("s3")) {
            return "aws s3 sync " + quoted("s3://" + bucket + cloud.group(3)) + target;
        }
        if (cloud.group(1).equals("gs")) {
            return "gcloud storage cp --recursive " + quoted(path) + " .";
        }
        return "azcopy copy " + quoted("https://" + bucket.replaceFirst("(.*)@(.*)", "$2/$1") + cloud.group(3))
                + " . --recursive";
    }

    /** What to tell someone whose logs cannot be read from here. */
    public String advice() {
        return "Inquest cannot read " + path + ". Copy it to this machine, and open or import the copy: "
                + copyCommand();
    }

    private static String quoted(String word) {
        return word.matches("[\\w./:=-]+") ? word : ShellWords.quote(word);
    }
}
