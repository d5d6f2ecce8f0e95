import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;

/** Runs HDFS and YARN until standard input closes, and writes their settings to a directory. */
public class MiniCluster {
  public static void main(String[] arguments) {
    try {
      serve(arguments[0]);
    } catch (Throwable failure) {
      failure.printStackTrace();
      Runtime.getRuntime().halt(1); // The servers' threads would keep the process alive.
    }
    System.exit(0);
  }

  private static void serve(String settingsDirectory) throws Exception {
    Configuration settings = new Configuration();
    MiniDFSCluster hdfs = new MiniDFSCluster.Builder(settings).numDataNodes(1).build();
    settings.set("fs.defaultFS", hdfs.getFileSystem().getUri().toString());
    settings.set("yarn.nodemanager.disk-health-checker.enable", "false");
    settings.set("yarn.scheduler.capacity.maximum-am-resource-percent", "1");
    MiniMRYarnCluster yarn = new MiniMRYarnCluster("qieci", 1);
    yarn.init(settings);
    yarn.start();

    Configuration forClients = new Configuration(yarn.getConfig());
    forClients.set("mapreduce.application.classpath", System.getProperty("java.class.path"));
    for (String name : new String[] {"core-site.xml", "mapred-site.xml", "yarn-site.xml"}) {
      try (OutputStream file = Files.newOutputStream(Path.of(settingsDirectory, name))) {
        forClients.writeXml(file);
      }
    }
    System.out.println("ready");
    System.in.read();
    yarn.stop();
    hdfs.shutdown();
  }
}
